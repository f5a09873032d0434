; when: (Query|Mutation|Subscription|Schema|Batch)Mapping|@Dgs
; Spring for GraphQL and Netflix DGS. A field has the name that the annotation states, or else that of its method.

((method_declaration (modifiers (marker_annotation name: (_) @_type)) name: (_) @key) @provides
  (#any-of? @_type "QueryMapping" "DgsQuery") (#set! spelled "Query.{}") (#set! channel "graphql-resolver"))
((method_declaration (modifiers (annotation name: (_) @_type arguments: (_ . [(string_literal) @key (element_value_pair value: (string_literal) @key)])))) @provides
  (#any-of? @_type "QueryMapping" "DgsQuery") (#set! spelled "Query.{}") (#set! channel "graphql-resolver"))
((method_declaration (modifiers (marker_annotation name: (_) @_type)) name: (_) @key) @provides
  (#any-of? @_type "MutationMapping" "DgsMutation") (#set! spelled "Mutation.{}") (#set! channel "graphql-resolver"))
((method_declaration (modifiers (annotation name: (_) @_type arguments: (_ . [(string_literal) @key (element_value_pair value: (string_literal) @key)])))) @provides
  (#any-of? @_type "MutationMapping" "DgsMutation") (#set! spelled "Mutation.{}") (#set! channel "graphql-resolver"))
((method_declaration (modifiers (marker_annotation name: (_) @_type)) name: (_) @key) @provides
  (#any-of? @_type "SubscriptionMapping" "DgsSubscription") (#set! spelled "Subscription.{}") (#set! channel "graphql-resolver"))
((method_declaration (modifiers (annotation name: (_) @_type arguments: (_ . [(string_literal) @key (element_value_pair value: (string_literal) @key)])))) @provides
  (#any-of? @_type "SubscriptionMapping" "DgsSubscription") (#set! spelled "Subscription.{}") (#set! channel "graphql-resolver"))
((method_declaration
   (modifiers (annotation name: (_) @_mapping arguments: (_ (element_value_pair key: (_) @_type value: (_) @prefix) (element_value_pair key: (_) @_field value: (_) @key))))) @provides
  (#any-of? @_mapping "SchemaMapping" "BatchMapping" "DgsData") (#any-of? @_type "typeName" "parentType") (#eq? @_field "field") (#set! channel "graphql-resolver"))
((method_declaration (modifiers (annotation name: (_) @_mapping arguments: (_ . (element_value_pair key: (_) @_type value: (_) @prefix) .))) name: (_) @key) @provides
  (#any-of? @_mapping "SchemaMapping" "BatchMapping" "DgsData") (#any-of? @_type "typeName" "parentType") (#set! channel "graphql-resolver"))
; Without a type's name, it is that of the first parameter's class.
((method_declaration (modifiers (marker_annotation name: (_) @_mapping)) parameters: (_ . (_))) @provides @key
  (#eq? @_mapping "SchemaMapping") (#set! key "^[^(]*?(\\w+)\\s*\\(\\s*(?:final\\s+)?(\\w+)") (#set! spelled "$2.$1") (#set! is verbatim) (#set! channel "graphql-resolver"))
