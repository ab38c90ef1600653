// A developer's own proxy, cache, logins or Redis must not reach the tests. Only the choice of browser does.
for (const name of Object.keys(process.env)) {
  if (/^(PAGESKIM_(?!BROWSER$)|AMENBO_)|_proxy$/i.test(name)) delete process.env[name];
}
