package practice_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"rote/internal/practice"
)

func TestSavingACustomer(t *testing.T) {
	atEachBase(t, func(t *testing.T, v visitor) {
		form := url.Values{"name": {" Чай & <Co> "}, "city": {"Oslo"}, "plan": {"Plus"}, "newsletter": {"on"}}
		v.post("/customers/new", form).is(http.StatusOK, "/customers").
			has(`role="status">Customer Чай &amp; &lt;Co&gt; was saved.`, "<td>Oslo</td>")

		customers := v.site.Customers()
		want := practice.Customer{Name: "Чай & <Co>", City: "Oslo", Plan: "Plus", Newsletter: true}
		if got := customers[len(customers)-1]; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestRefusedCustomerKeepsWhatWasTyped(t *testing.T) {
	v := visit(t, practice.New(), "")
	before := len(v.site.Customers())
	for _, tc := range []struct {
		name, plan, alert string
		status            int
	}{
		{"acorn STATIONERY", "Plus", "already exists", http.StatusConflict},
		{" ", "Plus", "Enter a name", http.StatusUnprocessableEntity},
		{strings.Repeat("x", 101), "Plus", "at most 100", http.StatusUnprocessableEntity},
		{"Lantern Shop", "Gold", "Choose one of the plans", http.StatusUnprocessableEntity},
	} {
		v.post("/customers/new", url.Values{"name": {tc.name}, "city": {"Oslo"}, "plan": {tc.plan}}).
			is(tc.status, "/customers/new").has(`role="alert"`, tc.alert, `value="Oslo"`)
	}
	v.post("/customers/new", url.Values{"name": {strings.Repeat("x", 20<<10)}}).is(http.StatusBadRequest, "/customers/new")
	if after := len(v.site.Customers()); after != before {
		t.Errorf("customers went from %d to %d", before, after)
	}
}
