package observed

// Turn is the tab's address before and after Rote looked through a list's pages for a row.
type Turn struct{ From, To string }
