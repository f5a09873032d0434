; in: **/AndroidManifest.xml **/res/{layout,navigation,xml}*/*.xml

((_) @key @requests
  (#set! channel "name") (#set! key "<(?:application|activity|service|receiver|provider)\\s[^>]*?android:name=\"([\\w.$]+)\"") (#set! spelled "$1")
  (#set! edge references) (#set! is verbatim hidden entry))
((_) @key @requests
  (#set! channel "name") (#set! key "(?:<|<(?:fragment|dialog)\\s[^>]*?android:name=\")([a-z]\\w*\\.[\\w.]+)") (#set! spelled "$1")
  (#set! edge references) (#set! is verbatim hidden))
