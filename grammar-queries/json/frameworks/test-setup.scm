; in: **/package.json **/jest*.json **/.mocharc.json

((pair key: (_) @_field value: [(array (string)* @key) (string) @key]) @requests
  (#match? @_field "^.(setupFiles(AfterEnv)?|global(Setup|Teardown)).$")
  (#set! channel "setup") (#set! key "^(?:<rootDir>/)?(.+)") (#set! spelled "$1") (#set! file "./$1.*" "./$1/index.*" "$1.*")
  (#set! edge imports) (#set! is hidden))
