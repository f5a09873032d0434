; when: \bextern\s*"C"
; A function with C's linkage has its plain name everywhere, whatever namespace it is in.

([(linkage_specification body: (function_definition) @also) (linkage_specification body: (declaration_list (function_definition) @also))]
  (#set! is global))
