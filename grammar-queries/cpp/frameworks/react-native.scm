; when: \wCxxSpec<
; React Native's TurboModules in C++, which are named after the specification that they implement.

((class_specifier (base_class_clause) @key) @provides
  (#set! channel react-native) (#set! key "\\b(\\w+)CxxSpec<") (#set! spelled "$1") (#set! is nearest verbatim))
