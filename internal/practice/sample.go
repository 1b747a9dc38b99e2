package practice

const (
	firstOrderID = 1001
	orderCount   = 250
)

func sampleCustomers() []Customer {
	return []Customer{
		{"Acorn Stationery", "Leeds", "Basic", true},
		{"Blue Kettle Cafe", "Porto", "Plus", false},
		{"Copper Pot Kitchen", "Lyon", "Premium", true},
		{"Driftwood Surf Shop", "Cork", "Basic", false},
		{"Evergreen Garden Supply", "Graz", "Plus", true},
		{"Foxglove Florist", "Ghent", "Basic", true},
		{"Gable End Books", "Utrecht", "Premium", false},
		{"Harbour Bike Repair", "Bergen", "Plus", true},
		{"Inkwell Print Studio", "Turin", "Basic", false},
		{"Juniper Tea House", "Kyoto", "Premium", true},
		{"Kite Hill Toys", "Halifax", "Plus", false},
	}
}

// sampleOrders is the same on every start, so that docs and tests can name an order.
func sampleOrders(customers []Customer) []Order {
	statuses := []string{"Paid", "Shipped", "Delivered", "Delivered"}
	orders := make([]Order, orderCount)
	for i := range orders {
		orders[i] = Order{
			ID:       firstOrderID + i,
			Customer: customers[i*7%len(customers)].Name,
			Total:    Money(1850 + i*7919%38000),
			Status:   statuses[(i+i/3)%len(statuses)],
		}
	}
	return orders
}
