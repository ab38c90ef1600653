/** Control characters start escape sequences, and a carriage return lets text overwrite what came before it. */
const controls = /[^\P{Cc}\t\n]/gu;
const directionOverrides = /[\u202a-\u202e\u2066-\u2069]/g;

/** Text that cannot steer a terminal. It applies to pipes too, since `| less` and `| head` end on one. */
export function printable(text: string): string {
  return text.replace(controls, '');
}

/** Text for one line or cell, which can neither start another nor reorder its neighbours. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' ')).replace(directionOverrides, '').trim();
}
