package practice

import "slices"

// Entered returns what visitors have added to a stored state, as a row of texts for each customer and upload.
// The sample data is left out, and so is a state that cannot be read.
func Entered(state []byte) (rows [][]string) {
	site, err := copyOf(state)
	if err != nil {
		return nil
	}
	samples := sampleCustomers()
	for _, customer := range site.customers {
		if !slices.Contains(samples, customer) {
			rows = append(rows, []string{customer.Name, customer.City})
		}
	}
	for _, upload := range site.uploads {
		rows = append(rows, []string{upload.Name})
	}
	return rows
}
