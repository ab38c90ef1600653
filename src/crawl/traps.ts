const MAX_URL_LENGTH = 2048;
const MAX_SEGMENT_REPEATS = 3;

const MONTH_NAME =
  /(?<![a-z])(?:jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|m(?:ae|%c3%a4)rz|apr(?:il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(?:ust)?|sept?(?:ember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)(?![a-z])/g;

/** What gives a page of a calendar away. Month names have become `1` by then. */
const CALENDAR_SIGNS = [
  /(?<!\d)(?:19|2\d)\d\d[-/_.](?:0?[1-9]|1[0-2]|w\d\d?)(?:[-/_.]\d\d?)?(?:\.\w+|\/)?(?:$|[?&])/,
  /[/=]\d\d?[-/_.](?:19|20)\d\d\/?(?:$|[?&])/,
  /[?&][^=&]*(?:year|month|week|day|date|jahr|monat|woche|datum)(?:%5d|\])?=-?\d/,
  /[?&](?:ym|ymd|yy|mm)=\d/,
  /(?<![a-z])(?:cal|calendars?|kalender)(?![a-z])[^\d]{0,40}\d/,
];

/** A path that grows by itself, as a wrong relative link makes it: `/a/b/a/b/a/b/a/b`. */
export function isRunaway(url: URL): boolean {
  if (url.href.length > MAX_URL_LENGTH) return true;
  const counts = new Map<string, number>();
  for (const segment of url.pathname.split('/').slice(1)) {
    // Numbers repeat in honest paths, such as /1/1/1/1 for a subsection.
    const limit = /^\d+$/.test(segment) ? 3 * MAX_SEGMENT_REPEATS : MAX_SEGMENT_REPEATS;
    const count = (counts.get(segment) ?? 0) + 1;
    if (count > limit) return true;
    counts.set(segment, count);
  }
  return false;
}

function calendarShape(url: URL): string | null {
  const address = (url.pathname + url.search).toLowerCase().replace(MONTH_NAME, '1');
  return CALENDAR_SIGNS.some((sign) => sign.test(address)) ? address.replace(/(?:(?<==|\/)-)?\d+/g, 'N') : null;
}

/**
 * The family of look-alike pages that following this link would enlarge, if it is one that can go on for ever:
 * dates that lead to more dates, or a page that leads to itself with other combinations of parameters.
 */
export function endlessFamily(link: URL, foundOn: URL): string | null {
  const shape = calendarShape(link);
  if (shape && calendarShape(foundOn)) return shape;
  const isVariant = link.pathname === foundOn.pathname && foundOn.search !== '' && link.search.includes('&');
  if (!isVariant) return null;
  // A paged list, or a site run by one script, changes one value at a time and keeps its parameters.
  const names = (url: URL): string => [...url.searchParams.keys()].join('&');
  return names(link) === names(foundOn) ? null : `${link.pathname}?*`;
}
