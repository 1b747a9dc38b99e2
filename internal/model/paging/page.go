// Package paging is one page of a list, with the cursor to the next.
package paging

// The sizes of a page of a list.
const (
	DefaultSize = 50
	MaxSize     = 500
)

// Page is part of a list. Next is the After of the following page, or empty on the last.
type Page[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next"`
}
