; when: (?i:trpc)|mergeRouters|Procedure\b|\.use(Suspense)?(Infinite)?(Query|Mutation)\(

; A router is the object of its procedures, and a client has the shape of the router that it is made for.
((call_expression function: (_) @_router arguments: (arguments . (object) @of .)) @expr.same
  (#match? @_router "^(t\\.router|router|create(TRPC)?Router)$"))
((call_expression function: (_) @_merge arguments: (arguments (_)+ @item)) @expr.either (#match? @_merge "\\bmergeRouters$"))
((call_expression function: (identifier) @_client type_arguments: (type_arguments . (_) @type)) @typed
  (#match? @_client "^createTRPC\\w+$") (#set! value "@type new"))

([(variable_declarator name: (identifier) @name value: (call_expression function: (member_expression object: (_) @_builder property: (_) @_kind)
    arguments: (arguments . [(arrow_function) (function_expression)] @value .)))
  (pair key: (property_identifier) @name value: (call_expression function: (member_expression object: (_) @_builder property: (_) @_kind)
    arguments: (arguments . [(arrow_function) (function_expression)] @value .)))] @definition.function
  (#match? @_builder "^[\\w.]*[pP]rocedure\\b") (#any-of? @_kind "query" "mutation" "subscription"))

((call_expression function: (member_expression object: (member_expression property: (_) @operator) @value property: (_) @_send)) @requests
  (#match? @_send "^(use\\w*(Query|Mutation|Subscription)|(query|infiniteQuery|mutation)Options|query|mutate|subscribe|fetch|prefetch)$")
  (#set! channel "trpc") (#set! is hidden))
