"""What every game shares on screen: pacing, hidden hands, the log, the result and replay."""
