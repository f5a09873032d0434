; when: \btauri\b
; Tauri's commands and events. What `generate_handler!` lists counts before any other command of that name.

([(_ (attribute_item (attribute arguments: (token_tree (identifier) @_rename . "=" . (string_literal) @key))) @_command . (function_item) @provides)
  (_ (attribute_item (attribute arguments: (token_tree (identifier) @_rename . "=" . (string_literal) @key))) @_command . (attribute_item) . (function_item) @provides)]
  (#match? @_command "^#.(tauri::)?command\\b") (#eq? @_rename "rename") (#set! channel tauri) (#set! is nearest optional))
([(_ (attribute_item) @_command . (function_item name: (_) @key) @provides)
  (_ (attribute_item) @_command . [(attribute_item) (line_comment)] . (function_item name: (_) @key) @provides)
  (_ (attribute_item) @_command . (attribute_item) . (attribute_item) . (function_item name: (_) @key) @provides)]
  (#match? @_command "^#.(tauri::)?command\\b") (#set! channel tauri) (#set! is nearest optional))

; A plugin's commands have its name before theirs.
((call_expression
   function: (field_expression value: [
     (call_expression function: (_) @_new arguments: (arguments . (string_literal) @prefix .))
     (call_expression function: (field_expression value: [
       (call_expression function: (_) @_new arguments: (arguments . (string_literal) @prefix .))
       (call_expression function: (field_expression value: [
         (call_expression function: (_) @_new arguments: (arguments . (string_literal) @prefix .))
         (call_expression function: (field_expression value: (call_expression function: (_) @_new arguments: (arguments . (string_literal) @prefix .))))]))]))])
   arguments: (arguments (macro_invocation macro: (_) @_handler (_ [(identifier) @key (scoped_identifier name: (_) @key)] @value @provides) .)))
  (#match? @_new "Builder(::<.*>)?::new$") (#match? @_handler "generate_handler$") (#set! channel tauri) (#set! is nearest verbatim))
((block
   (let_declaration value: (call_expression function: (_) @_new arguments: (arguments . (string_literal) @prefix .)))
   (call_expression function: (field_expression value: [
     (call_expression arguments: (arguments (macro_invocation macro: (_) @_handler (_ [(identifier) @key (scoped_identifier name: (_) @key)] @value @provides) .)))
     (call_expression function: (field_expression value:
       (call_expression arguments: (arguments (macro_invocation macro: (_) @_handler (_ [(identifier) @key (scoped_identifier name: (_) @key)] @value @provides) .)))))])))
  (#match? @_new "Builder(::<.*>)?::new$") (#match? @_handler "generate_handler$") (#set! channel tauri) (#set! is nearest verbatim))
((macro_invocation macro: (_) @_handler (_ [(identifier) @key (scoped_identifier name: (_) @key)] @value @provides) .)
  (#match? @_handler "generate_handler$") (#set! channel tauri) (#set! is nearest hidden verbatim))

((call_expression function: (field_expression field: (_) @_emit) arguments: (arguments . (_) @key . (_))) @requests
  (#any-of? @_emit "emit" "emit_all" "emit_filter" "emit_str" "trigger" "trigger_global") (#set! channel tauri-event) (#set! is optional))
((call_expression function: (field_expression field: (_) @_emit) arguments: (arguments . (_) . (_) @key . (_))) @requests
  (#any-of? @_emit "emit_to" "emit_str_to") (#set! channel tauri-event) (#set! is optional))
((call_expression function: (field_expression field: (_) @_listen) arguments: (arguments . (_) @key . (_) @value .)) @provides
  (#any-of? @_listen "listen" "listen_any" "listen_global" "once" "once_any" "once_global") (#set! channel tauri-event))
