package planmodifiers

// OpenSessions counts the plans whose session is still held.
func OpenSessions() (count int) {
	for range sessions.Range {
		count++
	}
	return count
}
