; when: \bNS_SWIFT_NAME\(
; The names that Objective-C's declarations state for Swift. The macro is blanked, so they are read from the text.

((method_declaration) @key @provides
  (#match? @key "\\bNS_SWIFT_NAME\\(") (#set! channel objc) (#set! key "\\bNS_SWIFT_NAME\\((\\w+)") (#set! spelled "$1"))
((method_declaration) @_text @also (#match? @_text "\\bNS_SWIFT_NAME\\(") (#set! is verbatim))
((translation_unit) @key @provides
  (#set! channel objc) (#set! key "\\bNS_SWIFT_NAME\\((\\w+)\\)\\s*@(?:interface|protocol)\\s+(\\w+)") (#set! spelled "$1") (#set! via "$2"))
