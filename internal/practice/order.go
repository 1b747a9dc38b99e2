package practice

import (
	"fmt"
	"net/http"
	"strconv"
)

// StatusRefunded is the status of an order that has been refunded. No order starts with it.
const StatusRefunded = "Refunded"

// Money is an amount in cents.
type Money int

// String gives the amount as the pages show it, such as "$18.50".
func (m Money) String() string { return "$" + m.decimal() }

func (m Money) decimal() string { return fmt.Sprintf("%d.%02d", m/100, m%100) }

// Order is one sale.
type Order struct {
	ID       int
	Customer string
	Total    Money
	Status   string
	// Refunds counts the requests to refund it. Only the first is accepted, so more than one shows a repeated write.
	Refunds int
}

// orderIndex finds an order by the id in its address.
func orderIndex(r *http.Request) (int, bool) {
	id, err := strconv.Atoi(r.PathValue("id"))
	return id - firstOrderID, err == nil && id >= firstOrderID && id < firstOrderID+orderCount
}

func (s *Site) refund(index int) Order {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.orders[index].Refunds++
	s.orders[index].Status = StatusRefunded
	return s.orders[index]
}

func (h *handler) orderPage(w http.ResponseWriter, r *http.Request) {
	index, ok := orderIndex(r)
	if !ok {
		h.notFound(w, r)
		return
	}
	order := h.site.Orders()[index]
	h.render(w, r, http.StatusOK, "order", page{Title: fmt.Sprintf("Order %d", order.ID), Section: "orders", Data: order})
}

func (h *handler) orderRefund(w http.ResponseWriter, r *http.Request) {
	index, ok := orderIndex(r)
	if !ok {
		h.notFound(w, r)
		return
	}
	order := h.site.refund(index)
	view := parseOrderView(r.PostForm)
	if order.Refunds > 1 {
		h.renderOrders(w, r, http.StatusConflict, view, fmt.Sprintf("Order %d was already refunded.", order.ID))
		return
	}
	h.redirect(w, r, view.address(), fmt.Sprintf("Order %d was refunded.", order.ID))
}
