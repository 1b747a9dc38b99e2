package practice_test

import (
	"net/http"
	"net/url"
	"testing"

	"rote/internal/practice"
)

func TestOrderList(t *testing.T) {
	atEachBase(t, func(_ *testing.T, v visitor) {
		v.get("/orders").has(">1001<", ">1025<", "Page 1 of 10", v.base+"/orders?page=2").lacks(">1026<", "Previous")
		v.get("/orders?page=2").has(">1026<", ">1050<", "Previous").lacks(">1025<")
		v.get("/orders?page=99999999999999999999").has(">1250<", "Page 10 of 10").lacks("Next")
		v.get("/orders?page=-1").has("Page 1 of 10")
		v.get("/orders?q=1042").has(">1042<", "Page 1 of 1").lacks(">1001<")
		v.get("/orders?q=ACORN").has("Acorn Stationery").lacks("Blue Kettle")
		v.get("/orders?q=paid").has("/orders?page=2&amp;q=paid")
		v.get("/orders?q=nothing").has("No orders match")
	})
}

func TestOrderPage(t *testing.T) {
	atEachBase(t, func(_ *testing.T, v visitor) {
		v.get("/orders/1001").has("<dt>Total</dt>", "$18.50")
		for _, path := range []string{"/orders/1000", "/orders/1251", "/orders/x"} {
			v.get(path).is(http.StatusNotFound, path)
			v.post(path+"/refund", nil).is(http.StatusNotFound, path+"/refund")
		}
	})
}

func TestRefundIsAcceptedOnceAndCountedEachTime(t *testing.T) {
	atEachBase(t, func(t *testing.T, v visitor) {
		v.post("/orders/1042/refund", url.Values{"page": {"2"}}).
			is(http.StatusOK, "/orders?page=2").has(`role="status">Order 1042 was refunded.`)
		v.get("/orders?page=2").lacks(`role="status"`)
		v.post("/orders/1042/refund", nil).
			is(http.StatusConflict, "/orders/1042/refund").has(`role="alert">Order 1042 was already refunded.`)

		for _, order := range v.site.Orders() {
			want := 0
			if order.ID == 1042 {
				want = 2
			}
			if order.Refunds != want || (order.Status == practice.StatusRefunded) != (want > 0) {
				t.Errorf("got %+v, want %d refunds", order, want)
			}
		}
	})
}
