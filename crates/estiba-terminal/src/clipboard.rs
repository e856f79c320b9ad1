//! The clipboard: the desktop's where there is one, and the terminal's, which also works over SSH.

use std::io;

use crossterm::clipboard::CopyToClipboard;

#[derive(Default)]
pub struct Clipboard {
    /// Opened on first use and then kept, since X11 forgets what a closed program copied.
    desktop: Option<arboard::Clipboard>,
    /// A terminal's clipboard cannot be read back.
    last_copied: Option<String>,
}

impl Clipboard {
    pub fn copy(&mut self, text: String) {
        // Either way may be missing, and neither says whether it worked.
        let _ = crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(&text));
        let _ = self.desktop().map(|desktop| desktop.set_text(&text));
        self.last_copied = Some(text);
    }

    pub fn text(&mut self) -> Option<String> {
        self.desktop()
            .and_then(|desktop| desktop.get_text().ok())
            .or_else(|| self.last_copied.clone())
    }

    fn desktop(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.desktop.is_none() {
            self.desktop = arboard::Clipboard::new().ok();
        }
        self.desktop.as_mut()
    }
}
