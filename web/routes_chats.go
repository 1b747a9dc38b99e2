package web

func chatRoutes(d Deps) []route {
	return []route{}
}
