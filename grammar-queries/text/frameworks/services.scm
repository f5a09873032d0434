; in: **/META-INF/services/* **/META-INF/spring.factories **/META-INF/spring/*.imports **/WEB-INF/web.xml

((_) @key @requests
  (#set! channel "name") (#set! key "\\b[a-z]\\w*(?:\\.[a-z]\\w*)+\\.[A-Z][\\w$]*") (#set! edge references) (#set! is verbatim hidden entry))
