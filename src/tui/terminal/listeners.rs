//! The threads that wait for keys and signals. They end when this is dropped.

use std::io;
use std::sync::mpsc::Sender;

use super::incoming::Incoming;
use super::keys::KeyReader;

pub struct Listeners {
    keys: Option<KeyReader>,
    #[cfg(unix)]
    _signals: super::signals::SignalWatch,
}

impl Listeners {
    #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has signals"))]
    pub fn for_signals(sender: &Sender<Incoming>) -> io::Result<Listeners> {
        Ok(Listeners {
            keys: None,
            #[cfg(unix)]
            _signals: super::signals::SignalWatch::start(sender)?,
        })
    }

    pub fn add_keys(&mut self, sender: &Sender<Incoming>) -> io::Result<()> {
        self.keys = Some(KeyReader::start(sender.clone())?);
        Ok(())
    }
}
