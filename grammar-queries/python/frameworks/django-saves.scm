; when: \.a?(save|delete)\(

; A model sends its signals when it is saved or deleted.
((call function: (attribute object: [(identifier) (attribute)] @key attribute: (_) @_save)) @requests
  (#any-of? @_save "save" "asave") (#set! channel "save") (#set! is hidden))
((call function: (attribute object: [(identifier) (attribute)] @key attribute: (_) @_delete)) @requests
  (#any-of? @_delete "delete" "adelete") (#set! channel "delete") (#set! is hidden))
