; in: **/package.json

([(pair key: (_) @_field value: [(string) @key @requests (object (pair value: (string) @key) @requests)])]
  (#any-of? @_field "\"bin\"" "\"main\"" "\"scripts\"") (#set! channel "entry") (#set! key "[\\w./-]+\\.[cm]?[jt]sx?\\b") (#set! file "./{}")
  (#set! edge imports) (#set! is hidden entry))
