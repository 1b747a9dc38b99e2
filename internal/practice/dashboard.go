package practice

import "net/http"

func (h *handler) dashboard(w http.ResponseWriter, r *http.Request) {
	figures := struct {
		sales
		Customers int
	}{Customers: len(h.site.Customers())}
	for _, order := range h.site.Orders() {
		figures.add(order)
	}
	h.render(w, r, http.StatusOK, "dashboard", page{Title: "Dashboard", Section: "dashboard", Data: figures})
}
