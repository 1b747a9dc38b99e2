package web

func packRoutes(d Deps) []route {
	return []route{}
}
