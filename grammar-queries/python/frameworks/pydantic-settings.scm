; when: BaseSettings

; A field's default may be the prefix of routes.
((call function: (_) @_field arguments: (argument_list . [(keyword_argument name: (_) @_key value: (string) @item) (string) @item])) @text
  (#eq? @_field "Field") (#eq? @_key "default") (#match? @item "^./"))
