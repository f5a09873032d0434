; in: **/appsettings*.json

((pair) @provides (#set! channel "setting"))
