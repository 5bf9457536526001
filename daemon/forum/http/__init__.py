"""HTTP for any forum engine: one bounded request, cookies, backing off and flood pacing."""
