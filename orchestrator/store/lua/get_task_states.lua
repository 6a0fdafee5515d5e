-- Return the state of each task that a backlog has started.
return list_task_states()
