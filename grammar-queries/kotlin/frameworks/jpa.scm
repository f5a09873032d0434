; when: org\.springframework\.data

; The name of a derived query lists the fields that it reads.
((function_declaration name: (_) @key) @_on @field
  (#match? @key "^(find|read|get|query|search|stream|count|exists|delete|remove)\\w*By[A-Z]") (#not-match? @_on "@Query|\\)(:[^=]*)?\\s*[={]")
  (#set! key "(?:^\\w+?By(?:OrderBy)?|And|Or|OrderBy|Asc|Desc)(?<name>[A-Z]\\w*?)(?:Is)?(?:Not)?(?:In|Null|Like|True|False|Between|Before|After|Empty|Equals|Contain(?:s|ing)|(?:Start|End)(?:s|ing)With|(?:Less|Greater)Than(?:Equal)?)?(?:(?:All)?Ignor(?:e|ing)Case)?(?:(?<next>)(?:And|Or|OrderBy|Asc|Desc)[A-Z]|Asc$|Desc$|$)")
  (#set! path "_") (#set! spelled "{small}") (#set! owner "this model"))

; In a query's text, the paths that start from the alias of its entity.
((constructor_invocation (user_type) @_query (value_arguments . (_) @key) @field) (#eq? @_query "Query")
  (#set! key "(?i:\\b(?:from|update))\\s+(?<name>[A-Z]\\w*)\\s+(?i:as\\s+)?(?<label>\\w+)") (#set! owner "class:{} new") (#set! is transparent))
((constructor_invocation (user_type) @_query (value_arguments . (_) @key @field)) (#eq? @_query "Query")
  (#match? @key "(?i)\\bupdate\\s") (#set! key "(?i:\\bset|,)[\\s\"+]+(?<label>\\w+)\\.(?<name>\\w+)\\s*=") (#set! owner "outer") (#set! is write))
((constructor_invocation (user_type) @_query (value_arguments . (_) @key @field)) (#eq? @_query "Query")
  (#set! key "(?:^|[^\\w.#:])(?<label>[a-z]\\w*)\\.(?<name>[a-z][\\w.]*)") (#set! path ".") (#set! owner "outer"))
