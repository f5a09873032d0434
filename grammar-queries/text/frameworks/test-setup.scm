; in: **/phpunit.xml **/phpunit.xml.dist **/phpunit.dist.xml **/.rspec

((_) @key @requests
  (#set! channel "setup") (#set! key "(?:bootstrap=\"|--require )([\\w./-]+)") (#set! spelled "$1") (#set! file "./$1" "./spec/$1.rb")
  (#set! edge imports) (#set! is verbatim hidden))
