; when: \(this

; A call of an extension method never names the class that holds it.
((class_declaration body: (_ (method_declaration parameters: (_ . (parameter) @_first)))) @also (#match? @_first "^this ") (#set! is hook))
