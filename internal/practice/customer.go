package practice

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxCustomers  = 1000
	maxTextLength = 100
)

var plans = []string{"Basic", "Plus", "Premium"}

// Customer is a business that buys from the shop.
type Customer struct {
	Name       string
	City       string
	Plan       string
	Newsletter bool
}

// refusal says what is wrong with the customer, or is empty.
func (c Customer) refusal() string {
	switch {
	case c.Name == "":
		return "Enter a name."
	case utf8.RuneCountInString(c.Name) > maxTextLength || utf8.RuneCountInString(c.City) > maxTextLength:
		return fmt.Sprintf("A name or city can have at most %d characters.", maxTextLength)
	case !slices.Contains(plans, c.Plan):
		return "Choose one of the plans."
	}
	return ""
}

// addCustomer reports false if the name is taken.
func (s *Site) addCustomer(c Customer) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.ContainsFunc(s.customers, func(other Customer) bool { return strings.EqualFold(other.Name, c.Name) }) {
		return false
	}
	s.customers = appendBounded(s.customers, c, maxCustomers)
	return true
}

func (h *handler) customerList(w http.ResponseWriter, r *http.Request) {
	h.render(w, r, http.StatusOK, "customers", page{Title: "Customers", Section: "customers", Data: h.site.Customers()})
}

func (h *handler) customerForm(w http.ResponseWriter, r *http.Request) {
	h.renderCustomerForm(w, r, http.StatusOK, Customer{}, "")
}

func (h *handler) customerSave(w http.ResponseWriter, r *http.Request) {
	c := Customer{
		Name:       strings.TrimSpace(r.PostFormValue("name")),
		City:       strings.TrimSpace(r.PostFormValue("city")),
		Plan:       r.PostFormValue("plan"),
		Newsletter: r.PostFormValue("newsletter") != "",
	}
	if refusal := c.refusal(); refusal != "" {
		h.renderCustomerForm(w, r, http.StatusUnprocessableEntity, c, refusal)
		return
	}
	if !h.site.addCustomer(c) {
		h.renderCustomerForm(w, r, http.StatusConflict, c, "A customer named "+c.Name+" already exists.")
		return
	}
	h.redirect(w, r, "/customers", "Customer "+c.Name+" was saved.")
}

func (h *handler) renderCustomerForm(w http.ResponseWriter, r *http.Request, status int, c Customer, alert string) {
	form := struct {
		Customer
		Plans []string
	}{c, plans}
	h.render(w, r, status, "customer_form", page{Title: "New customer", Section: "customers", Alert: alert, Data: form})
}
