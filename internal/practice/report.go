package practice

import (
	"encoding/csv"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// sales sums some orders. Revenue leaves out those that were refunded.
type sales struct {
	Customer string
	Orders   int
	Refunded int
	Revenue  Money
}

func (s *sales) add(order Order) {
	s.Orders++
	if order.Status == StatusRefunded {
		s.Refunded++
	} else {
		s.Revenue += order.Total
	}
}

func salesByCustomer(orders []Order) []sales {
	slices.SortFunc(orders, func(a, b Order) int { return strings.Compare(a.Customer, b.Customer) })
	var rows []sales
	for i, order := range orders {
		if i == 0 || order.Customer != orders[i-1].Customer {
			rows = append(rows, sales{Customer: order.Customer})
		}
		rows[len(rows)-1].add(order)
	}
	return rows
}

func (h *handler) reports(w http.ResponseWriter, r *http.Request) {
	h.renderReports(w, r, http.StatusOK, "")
}

func (h *handler) renderReports(w http.ResponseWriter, r *http.Request, status int, alert string) {
	data := struct {
		Sales   []sales
		Uploads []Upload
	}{salesByCustomer(h.site.Orders()), h.site.Uploads()}
	h.render(w, r, status, "reports", page{Title: "Reports", Section: "reports", Alert: alert, Data: data})
}

func (h *handler) reportDownload(w http.ResponseWriter, _ *http.Request) {
	records := [][]string{{"Customer", "Orders", "Refunded", "Revenue"}}
	for _, row := range salesByCustomer(h.site.Orders()) {
		records = append(records, []string{row.Customer, strconv.Itoa(row.Orders), strconv.Itoa(row.Refunded), row.Revenue.decimal()})
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="sales.csv"`)
	w.Header().Set("Cache-Control", "no-store")
	_ = csv.NewWriter(w).WriteAll(records) // A visitor who has left needs no answer.
}
