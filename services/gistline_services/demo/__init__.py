"""`gistline demo`: the whole product at work on a made-up web, which is served on loopback."""
