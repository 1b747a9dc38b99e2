package web

func batchRoutes(d Deps) []route {
	return []route{}
}
