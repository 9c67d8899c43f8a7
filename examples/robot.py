"""A robot of 0.2 m radius crosses a warehouse, planning in metres on a ROS map."""

from pathlib import Path

import clew

warehouse = clew.read(Path(__file__).with_name("warehouse.yaml"), moves=8)
floor = clew.inflate(warehouse, 0.2, margin=0.3)  # and 0.3 m more where there is room
frame = floor.frame

route = clew.solve(floor, frame.cell_at(-1.0, 0.0), frame.cell_at(7.0, 0.0))
waypoints = clew.smooth(floor, route)

for x, y in frame.to_world(waypoints):
    print(f"drive to x = {x:5.2f} m, y = {y:5.2f} m")
clew.draw(warehouse, waypoints).save("plan.png")
