package settleserver

// StartAnotherProcess makes the next server the first of its process again.
func StartAnotherProcess() { serversMade.Store(0) }
