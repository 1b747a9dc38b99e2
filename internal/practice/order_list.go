package practice

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const ordersPerPage = 25

// orderView is a search and a page of its results.
type orderView struct {
	Query string
	Page  int
}

func parseOrderView(values url.Values) orderView {
	number, _ := strconv.Atoi(values.Get("page"))
	return orderView{Query: strings.TrimSpace(values.Get("q")), Page: max(number, 1)}
}

func (v orderView) address() string {
	values := url.Values{}
	if v.Query != "" {
		values.Set("q", v.Query)
	}
	if v.Page > 1 {
		values.Set("page", strconv.Itoa(v.Page))
	}
	return (&url.URL{Path: "/orders", RawQuery: values.Encode()}).String()
}

func (v orderView) matches(o Order) bool {
	text := strconv.Itoa(o.ID) + "\n" + o.Customer + "\n" + o.Status
	return strings.Contains(strings.ToLower(text), strings.ToLower(v.Query))
}

type orderTable struct {
	orderView
	Rows           []Order
	Pages          int
	Previous, Next string
}

func (h *handler) orderList(w http.ResponseWriter, r *http.Request) {
	h.renderOrders(w, r, http.StatusOK, parseOrderView(r.URL.Query()), "")
}

func (h *handler) renderOrders(w http.ResponseWriter, r *http.Request, status int, view orderView, alert string) {
	found := slices.DeleteFunc(h.site.Orders(), func(o Order) bool { return !view.matches(o) })
	pages := max(1, (len(found)+ordersPerPage-1)/ordersPerPage)
	view.Page = min(view.Page, pages)
	first := (view.Page - 1) * ordersPerPage

	table := orderTable{orderView: view, Rows: found[first:min(first+ordersPerPage, len(found))], Pages: pages}
	if view.Page > 1 {
		table.Previous = orderView{view.Query, view.Page - 1}.address()
	}
	if view.Page < pages {
		table.Next = orderView{view.Query, view.Page + 1}.address()
	}
	h.render(w, r, status, "orders", page{Title: "Orders", Section: "orders", Alert: alert, Here: view.address(), Data: table})
}
