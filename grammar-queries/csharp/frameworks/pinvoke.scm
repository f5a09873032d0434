; when: \b(DllImport|LibraryImport|UnmanagedCallersOnly)\b
; P/Invoke: methods that stand for C's functions, and those that are exported as one.

((method_declaration (attribute_list (attribute name: (_) @_import (attribute_argument_list (attribute_argument name: (_) @_entry (_) @key .))))) @requests
  (#match? @_import "\\b(Dll|Library)Import(Attribute)?$") (#eq? @_entry "EntryPoint") (#set! channel ffi) (#set! is alias))
((method_declaration (attribute_list (attribute name: (_) @_import)) name: (_) @key) @requests
  (#match? @_import "\\b(Dll|Library)Import(Attribute)?$") (#set! channel ffi) (#set! is alias))
((method_declaration (attribute_list (attribute name: (_) @_export (attribute_argument_list (attribute_argument name: (_) @_entry (string_literal) @key))))) @provides
  (#match? @_export "\\bUnmanagedCallersOnly$") (#eq? @_entry "EntryPoint") (#set! channel ffi))
