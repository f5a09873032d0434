; when: \bgql\b|[gG]raph[qQ][lL]|\b(Query|Mutation|Subscription)\s*:\s*\{|[rR]esolvers\b

; A tagged template is a document.
((call_expression function: (identifier) @_tag arguments: [(template_string) @key (arguments . (template_string) @key)]) @requests
  (#any-of? @_tag "gql" "graphql") (#set! language graphql) (#set! channel "graphql") (#set! is optional))

; A map of resolvers has an object for each type.
((pair key: (property_identifier) @prefix value: (object [(method_definition name: (_) @key) @provides (pair key: (_) @key value: [(arrow_function) (function_expression)]) @provides]))
  (#match? @prefix "^[A-Z]") (#set! channel "graphql-resolver"))
((pair key: (property_identifier) @prefix value: (object (pair key: (_) @key value: [(identifier) (member_expression)] @value) @provides))
  (#match? @prefix "^[A-Z]") (#set! channel "graphql-resolver"))
((variable_declarator name: (identifier) @prefix value: (object [(method_definition name: (_) @key) @provides (pair key: (_) @key value: [(arrow_function) (function_expression)]) @provides]))
  (#any-of? @prefix "Query" "Mutation" "Subscription") (#set! channel "graphql-resolver"))

; NestJS and TypeGraphQL. A field has the name that its decorator states, or else that of its method.
((class_body decorator: (decorator (call_expression function: (_) @_type arguments: (_) @key)) (decorator)* . (method_definition) @provides)
  (#eq? @_type "Query") (#set! key "(?:^\\(|name:)\\s*['\"](\\w+)") (#set! spelled "Query.$1") (#set! is verbatim) (#set! channel "graphql-resolver"))
((class_body decorator: (decorator (call_expression function: (_) @_type arguments: (_) @_given)) (decorator)* . (method_definition name: (_) @key) @provides)
  (#eq? @_type "Query") (#not-match? @_given "(^\\(|name:)\\s*['\"]") (#set! spelled "Query.{}") (#set! channel "graphql-resolver"))
((class_body decorator: (decorator (call_expression function: (_) @_type arguments: (_) @key)) (decorator)* . (method_definition) @provides)
  (#eq? @_type "Mutation") (#set! key "(?:^\\(|name:)\\s*['\"](\\w+)") (#set! spelled "Mutation.$1") (#set! is verbatim) (#set! channel "graphql-resolver"))
((class_body decorator: (decorator (call_expression function: (_) @_type arguments: (_) @_given)) (decorator)* . (method_definition name: (_) @key) @provides)
  (#eq? @_type "Mutation") (#not-match? @_given "(^\\(|name:)\\s*['\"]") (#set! spelled "Mutation.{}") (#set! channel "graphql-resolver"))
((class_body decorator: (decorator (call_expression function: (_) @_type arguments: (_) @key)) (decorator)* . (method_definition) @provides)
  (#eq? @_type "Subscription") (#set! key "(?:^\\(|name:)\\s*['\"](\\w+)") (#set! spelled "Subscription.$1") (#set! is verbatim) (#set! channel "graphql-resolver"))
((class_body decorator: (decorator (call_expression function: (_) @_type arguments: (_) @_given)) (decorator)* . (method_definition name: (_) @key) @provides)
  (#eq? @_type "Subscription") (#not-match? @_given "(^\\(|name:)\\s*['\"]") (#set! spelled "Subscription.{}") (#set! channel "graphql-resolver"))
