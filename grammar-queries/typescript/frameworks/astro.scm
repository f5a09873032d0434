; in: **/*.astro

([(interface_declaration name: (_) @_name) (type_alias_declaration name: (_) @_name)] @also (#eq? @_name "Props") (#set! is hook))
