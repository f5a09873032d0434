; when: http(test)?\.(NewRequest|Get|Post|Head|Client)|go-resty/resty|localVarPath

; The address `/` is what tests write where none matters.
([(call_expression function: (_) @_new arguments: (argument_list . (_) @method . (_) @path))
  (call_expression function: (_) @_with_context arguments: (argument_list . (_) . (_) @method . (_) @path))] @requests
  (#match? @_new "^http(test)?\\.NewRequest$") (#match? @_with_context "^http(test)?\\.NewRequestWithContext$") (#not-eq? @path "\"/\"") (#set! channel "http"))
((call_expression function: (selector_expression operand: (_) @_client field: (_) @method) arguments: (argument_list . (_) @path)) @requests
  (#match? @_client "^http$|(?i)client(\\(\\))?$|\\.R\\(\\)") (#any-of? @method "Get" "Post" "PostForm" "Put" "Patch" "Delete" "Head")
  (#set! channel "http") (#set! is optional))

; What OpenAPI Generator writes.
((statement_list
   (var_declaration (var_spec_list (var_spec name: (_) @_method value: (_ (_) @method))))
   (short_var_declaration left: (_) @_path right: (_ (_) @path)) @requests)
  (#eq? @_method "localVarHTTPMethod") (#eq? @_path "localVarPath") (#set! channel "http"))

((call_expression function: (_) @_parse arguments: (argument_list . (_) @item)) @text (#any-of? @_parse "url.Parse" "strings.TrimSuffix" "strings.TrimRight"))
((call_expression function: (selector_expression operand: (identifier) @item field: (_) @_string)) @text (#eq? @_string "String") (#match? @item "^u$|(?i)url$"))
((call_expression function: (_) @_join arguments: (argument_list (_)+ @item)) @text (#any-of? @_join "url.JoinPath" "path.Join") (#set! separator "/"))
