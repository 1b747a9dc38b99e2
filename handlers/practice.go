package handlers

import (
	"fmt"
	"strconv"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/practice"
)

// firstOrder is the order that a newcomer sees refunded.
const firstOrder = 1002

// unrefundedOrder picks an order that a run can still refund, or returns 0.
func unrefundedOrder(site *practice.Site) int {
	for _, order := range site.Orders() {
		if order.ID >= firstOrder && order.Status != practice.StatusRefunded {
			return order.ID
		}
	}
	return 0
}

const refundWording = "Refund order " + skill.Blank

func refundTask(order int) string { return skill.Phrase(refundWording, []string{strconv.Itoa(order)}) }

// plainRefundTask has no quotes, which a skill that has been taught does not need.
func plainRefundTask(order int) string { return "Refund order " + strconv.Itoa(order) }

// refundDemonstration searches first, so that the skill reaches an order on any page of the list.
// Its last step points by CSS, which holds in either design.
func refundDemonstration(order int) run.Request {
	return run.Request{Task: refundTask(order), URL: practice.URL + "orders", Steps: []skill.Step{
		{Action: skill.Fill, Target: &skill.Target{Role: "searchbox", Name: "Search orders"}, Value: strconv.Itoa(order)},
		{Action: skill.Click, Target: &skill.Target{Role: "button", Name: "Search"}},
		{Action: skill.Click, Target: &skill.Target{CSS: fmt.Sprintf(`form[action$="/orders/%d/refund"] button`, order)}},
	}}
}

// nextRefund is the replay to invite after a run, or "" if the run did not teach a refund on the practice site.
func nextRefund(site *practice.Site, r run.Run) string {
	if r.Host != practice.Host || r.Status != run.Succeeded || r.Via != run.ViaDemonstration || r.Skill == nil {
		return ""
	}
	task, err := skill.ParseTask(r.Task)
	order := unrefundedOrder(site)
	if err != nil || task.Wording != refundWording || order == 0 {
		return ""
	}
	return plainRefundTask(order)
}
