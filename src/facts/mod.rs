//! What one file declares and uses, in language-neutral form.

use serde::{Deserialize, Serialize};

/// All that resolution needs of a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Facts {}
