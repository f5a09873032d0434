; when: org\.springframework\.data|\.createQuery\(|Repository<

; The name of a derived query lists the fields that it reads.
((interface_body (method_declaration name: (_) @key !body) @_on @field)
  (#match? @key "^(find|read|get|query|search|stream|count|exists|delete|remove)\\w*By[A-Z]") (#not-match? @_on "@Query")
  (#set! key "(?:^\\w+?By(?:OrderBy)?|And|Or|OrderBy|Asc|Desc)(?<name>[A-Z]\\w*?)(?:Is)?(?:Not)?(?:In|Null|Like|True|False|Between|Before|After|Empty|Equals|Contain(?:s|ing)|(?:Start|End)(?:s|ing)With|(?:Less|Greater)Than(?:Equal)?)?(?:(?:All)?Ignor(?:e|ing)Case)?(?:(?<next>)(?:And|Or|OrderBy|Asc|Desc)[A-Z]|Asc$|Desc$|$)")
  (#set! path "_") (#set! spelled "{small}") (#set! owner "this model"))

; In a query's text, the paths that start from the alias of its entity.
((_ name: (identifier) @_query arguments: (_ . (_) @key) @field) (#any-of? @_query "Query" "createQuery")
  (#set! key "(?i:\\b(?:from|update))\\s+(?<name>[A-Z]\\w*)\\s+(?i:as\\s+)?(?<label>\\w+)") (#set! owner "class:{} new") (#set! is transparent))
((_ name: (identifier) @_query arguments: (_ . (_) @key @field)) (#any-of? @_query "Query" "createQuery")
  (#match? @key "(?i)\\bupdate\\s") (#set! key "(?i:\\bset|,)[\\s\"+]+(?<label>\\w+)\\.(?<name>\\w+)\\s*=") (#set! owner "outer") (#set! is write))
((_ name: (identifier) @_query arguments: (_ . [(string_literal) (binary_expression) (element_value_pair)] @key @field)) (#any-of? @_query "Query" "createQuery")
  (#set! key "(?:^|[^\\w.#:])(?<label>[a-z]\\w*)\\.(?<name>[a-z][\\w.]*)") (#set! path ".") (#set! owner "outer"))
