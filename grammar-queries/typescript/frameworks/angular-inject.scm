; when: @angular/core

; `inject` gives an instance of the class that it names.
((call_expression function: (identifier) @_inject !type_arguments arguments: (arguments . (identifier) @of)) @typed
  (#eq? @_inject "inject") (#match? @of "^[A-Z]\\w*[a-z]") (#set! value "@of new"))
