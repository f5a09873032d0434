; when: \bsendEvent\(withName
; The events that React Native's modules send from Swift.

((call_expression . (_) @_send (call_suffix (value_arguments . (value_argument name: (_) @_label value: (_) @key)))) @requests
  (#match? @_send "\\bsendEvent$") (#eq? @_label "withName") (#set! channel native-event) (#set! is optional))
