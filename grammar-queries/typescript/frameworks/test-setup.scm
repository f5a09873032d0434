; in: **/{jest,vitest,vite,playwright}{.,-}*.{js,mjs,cjs,ts,mts,cts} **/.mocharc.{js,cjs}

; A test runner loads these before each test file.
((pair key: (_) @_field value: [(array [(string) @key (call_expression arguments: (arguments (string) @key .))]*) (string) @key
                                (call_expression arguments: (arguments (string) @key .))]) @requests
  (#match? @_field "^.?(setupFiles(AfterEnv)?|global(Setup|Teardown)|require).?$")
  (#set! channel "setup") (#set! key "^(?:<rootDir>/)?(.+)") (#set! spelled "$1") (#set! file "./$1.*" "./$1/index.*" "$1.*")
  (#set! edge imports) (#set! is hidden))
