"""What a request says about its visitor: their guest, time zone, session and cookies."""
