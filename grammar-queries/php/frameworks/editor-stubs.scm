; in: **/_ide_helper*.php **/.phpstorm.meta.php

; A tool writes these for editors.
((program) @also (#set! is generated))
