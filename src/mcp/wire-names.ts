type CamelCase<Name> = Name extends `${infer Head}_${infer Tail}` ? `${Head}${Capitalize<CamelCase<Tail>>}` : Name;

export type CamelCased<Fields> = { [Name in keyof Fields as CamelCase<Name>]: Fields[Name] };

/** Arguments as they are spelt on the wire (`max_tokens`), under the library's names (`maxTokens`). */
export function camelCased<Fields extends object>(fields: Fields): CamelCased<Fields> {
  const rename = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [rename(name), value])) as CamelCased<Fields>;
}
