"""Reading a catalogue file. Nothing here does I/O."""
