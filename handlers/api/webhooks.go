package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/webhooks"
	"rote/internal/model/paging"
	"rote/internal/model/webhook"
)

// Webhooks serves webhooks and their deliveries.
type Webhooks struct {
	Webhooks *webhooks.Webhooks
}

// List returns every webhook.
func (h Webhooks) List(c echo.Context) error {
	all, err := h.Webhooks.List(c.Request().Context())
	return answer(c, paging.Page[webhooks.Webhook]{Items: all}, err)
}

// Create adds a webhook, and returns it with its signing secret.
func (h Webhooks) Create(c echo.Context, input webhooks.Input) error {
	hook, err := h.Webhooks.Create(c.Request().Context(), input)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Location", "/api/v1/webhooks/"+hook.ID)
	return reply(c, http.StatusCreated, hook)
}

// Get returns one webhook, never with its secret or its whole address.
func (h Webhooks) Get(c echo.Context) error {
	found, err := h.Webhooks.Get(c.Request().Context(), c.Param("id"))
	return answer(c, found, err)
}

// Update changes the fields that the body has.
func (h Webhooks) Update(c echo.Context, input webhooks.Input) error {
	changed, err := h.Webhooks.Update(c.Request().Context(), c.Param("id"), input)
	return answer(c, changed, err)
}

// Delete erases a webhook.
func (h Webhooks) Delete(c echo.Context) error {
	return acknowledge(c, h.Webhooks.Delete(c.Request().Context(), c.Param("id")))
}

// ReplaceSecret returns the webhook with a new signing secret.
func (h Webhooks) ReplaceSecret(c echo.Context) error {
	changed, err := h.Webhooks.ReplaceSecret(c.Request().Context(), c.Param("id"))
	return answer(c, changed, err)
}

// Test sends a test, and returns how that went.
func (h Webhooks) Test(c echo.Context) error {
	delivery, err := h.Webhooks.Test(c.Request().Context(), c.Param("id"))
	return answer(c, delivery, err)
}

// Deliveries returns a page of a webhook's deliveries.
func (h Webhooks) Deliveries(c echo.Context, limit int) error {
	page, err := h.Webhooks.Deliveries(c.Request().Context(), c.Param("id"), db.DeliveryFilter{
		State: webhook.DeliveryState(c.QueryParam("state")), Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: limit,
	})
	return answer(c, page, err)
}

// Redeliver makes one more attempt at a delivery.
func (h Webhooks) Redeliver(c echo.Context) error {
	delivery, err := h.Webhooks.Redeliver(c.Request().Context(), c.Param("id"), c.Param("delivery"))
	return answer(c, delivery, err)
}
