package db

import (
	"fmt"
	"strings"

	"rote/internal/model/paging"
)

func pageSize(limit int) int {
	if limit <= 0 {
		return paging.DefaultSize
	}
	return min(limit, paging.MaxSize)
}

// paged makes a page from a query that asked for one row more than the page's size.
func paged[T any](items []T, size int, cursor func(T) string) paging.Page[T] {
	if len(items) <= size {
		return paging.Page[T]{Items: items}
	}
	return paging.Page[T]{Items: items[:size], Next: cursor(items[size-1])}
}

// conditions builds a WHERE clause from only the filters in use, so that each combination gets its own plan.
type conditions struct {
	clauses []string
	args    []any
}

// and adds a clause in which each ? is the next argument.
func (c *conditions) and(clause string, args ...any) {
	for _, arg := range args {
		c.args = append(c.args, arg)
		clause = strings.Replace(clause, "?", fmt.Sprintf("$%d", len(c.args)), 1)
	}
	c.clauses = append(c.clauses, clause)
}

// where renders the clause with an order, and a limit of one row more than a page.
func (c *conditions) where(order string, size int) string {
	return fmt.Sprintf(" WHERE %s ORDER BY %s LIMIT %d", strings.Join(append(c.clauses, "true"), " AND "), order, size+1)
}
