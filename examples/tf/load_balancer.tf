resource "example_elb" "web" {
  name   = "web"
  vpc_id = "vpc-0a1b2c3d"

  # Delete this line, and the plan shows the return to the VPC's default group.
  security_groups = ["sg-0123456789abcdef0"]
}
