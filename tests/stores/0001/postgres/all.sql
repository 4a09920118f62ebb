SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA sennit_hr_gateway;
CREATE SCHEMA sennit_hr_gateway_turns;
CREATE SCHEMA sennit_keeper;
CREATE SCHEMA sennit_keeper_turns;
CREATE FUNCTION sennit_hr_gateway_turns.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "sennit_hr_gateway_turns".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "sennit_hr_gateway_turns".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION sennit_hr_gateway_turns.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "sennit_hr_gateway_turns".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "sennit_hr_gateway_turns".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
CREATE FUNCTION sennit_keeper_turns.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "sennit_keeper_turns".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "sennit_keeper_turns".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION sennit_keeper_turns.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "sennit_keeper_turns".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "sennit_keeper_turns".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE sennit_hr_gateway.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE sennit_hr_gateway.events (
    task_id text NOT NULL,
    id bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway.files (
    task_id text NOT NULL,
    "position" bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway.steps (
    task_id text NOT NULL,
    key text NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway.tasks (
    id text NOT NULL,
    owner text NOT NULL,
    context_id text NOT NULL,
    state text NOT NULL,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    runner text,
    awaits_approver boolean NOT NULL,
    owes_cancels boolean NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway_turns.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE sennit_hr_gateway_turns.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE sennit_hr_gateway_turns.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE sennit_hr_gateway_turns.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE sennit_hr_gateway_turns.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE sennit_hr_gateway_turns.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE sennit_hr_gateway_turns.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE sennit_hr_gateway_turns.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE sennit_hr_gateway_turns.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE sennit_hr_gateway_turns.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE sennit_hr_gateway_turns.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE sennit_hr_gateway_turns.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE sennit_hr_gateway_turns.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE sennit_hr_gateway_turns.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE sennit_hr_gateway_turns.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE sennit_keeper.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE sennit_keeper.events (
    task_id text NOT NULL,
    id bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.files (
    task_id text NOT NULL,
    "position" bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.steps (
    task_id text NOT NULL,
    key text NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.tasks (
    id text NOT NULL,
    owner text NOT NULL,
    context_id text NOT NULL,
    state text NOT NULL,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    runner text,
    awaits_approver boolean NOT NULL,
    owes_cancels boolean NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper_turns.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE sennit_keeper_turns.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE sennit_keeper_turns.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE sennit_keeper_turns.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE sennit_keeper_turns.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE sennit_keeper_turns.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE sennit_keeper_turns.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE sennit_keeper_turns.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE sennit_keeper_turns.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE sennit_keeper_turns.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE sennit_keeper_turns.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE sennit_keeper_turns.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE sennit_keeper_turns.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE sennit_keeper_turns.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE sennit_keeper_turns.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
INSERT INTO sennit_hr_gateway.alembic_version VALUES ('0001');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 2, '{"id":2,"type":"agent","agent":"keeper"}');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 3, '{"id":3,"type":"usage","hop":{"agent":"hr-gateway","task_id":"642bdd15a5c9fb4f7e88abb17d5ae42e","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[{"agent":"keeper","task_id":"6bf90f4050c6deaeddc6d2a90606ef01","state":"working","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[]}]}}');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 4, '{"id":4,"type":"text","text":"Hello, Zoë.","append":true}');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 5, '{"id":5,"type":"result","result":{"task_id":"642bdd15a5c9fb4f7e88abb17d5ae42e","context_id":"chat","agent":"keeper","state":"completed","text":"Hello, Zoë.","data":{},"usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"question":"hello","created_at":"2026-12-25T21:57:16.956393Z","request":null,"error":null,"decisions":[],"hop":{"agent":"hr-gateway","task_id":"642bdd15a5c9fb4f7e88abb17d5ae42e","state":"completed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.302,"recoveries":0,"calls":[{"agent":"keeper","task_id":"6bf90f4050c6deaeddc6d2a90606ef01","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.214,"recoveries":0,"calls":[]}]}}}');
INSERT INTO sennit_hr_gateway.events VALUES ('a7bc3b78f95f7490429291cac78d5dd4', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_hr_gateway.events VALUES ('a7bc3b78f95f7490429291cac78d5dd4', 2, '{"id":2,"type":"agent","agent":"keeper"}');
INSERT INTO sennit_hr_gateway.events VALUES ('a7bc3b78f95f7490429291cac78d5dd4', 3, '{"id":3,"type":"result","result":{"task_id":"a7bc3b78f95f7490429291cac78d5dd4","context_id":"9f8455d37cee40de13a36e4812103b7f","agent":"keeper","state":"failed","text":"That cannot be done.","data":{},"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"fail","created_at":"2026-12-25T21:57:17.281378Z","request":null,"error":{"code":"bad-input","message":"That cannot be done."},"decisions":[],"hop":{"agent":"hr-gateway","task_id":"a7bc3b78f95f7490429291cac78d5dd4","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.09,"recoveries":0,"calls":[{"agent":"keeper","task_id":"a887b71d15e86d4c0cbb079e24d502ab","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.03,"recoveries":0,"calls":[]}]}}}');
INSERT INTO sennit_hr_gateway.events VALUES ('2edf60216b277d1dd82672ef7a3ec3c5', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_hr_gateway.events VALUES ('2edf60216b277d1dd82672ef7a3ec3c5', 2, '{"id":2,"type":"agent","agent":"keeper"}');
INSERT INTO sennit_hr_gateway.events VALUES ('2edf60216b277d1dd82672ef7a3ec3c5', 3, '{"id":3,"type":"usage","hop":{"agent":"hr-gateway","task_id":"2edf60216b277d1dd82672ef7a3ec3c5","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[{"agent":"keeper","task_id":"b29552a9038445757fa5f3d7990d4cf7","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[]}]}}');
INSERT INTO sennit_hr_gateway.events VALUES ('2edf60216b277d1dd82672ef7a3ec3c5', 4, '{"id":4,"type":"text","text":"Let me see.","append":true}');
INSERT INTO sennit_hr_gateway.events VALUES ('2edf60216b277d1dd82672ef7a3ec3c5', 5, '{"id":5,"type":"usage","hop":{"agent":"hr-gateway","task_id":"2edf60216b277d1dd82672ef7a3ec3c5","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[{"agent":"keeper","task_id":"b29552a9038445757fa5f3d7990d4cf7","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.094,"recoveries":0,"calls":[]}]}}');
INSERT INTO sennit_hr_gateway.events VALUES ('2edf60216b277d1dd82672ef7a3ec3c5', 6, '{"id":6,"type":"result","result":{"task_id":"2edf60216b277d1dd82672ef7a3ec3c5","context_id":"f83008d0c38b7912700f9ebbb990f035","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","created_at":"2026-12-25T21:57:17.416382Z","request":{"id":"1fea46e4e891a0a643e76f72bf866c4d","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"}},"error":null,"decisions":[],"hop":{"agent":"hr-gateway","task_id":"2edf60216b277d1dd82672ef7a3ec3c5","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.127,"recoveries":0,"calls":[{"agent":"keeper","task_id":"b29552a9038445757fa5f3d7990d4cf7","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.094,"recoveries":0,"calls":[]}]}}}');
INSERT INTO sennit_hr_gateway.events VALUES ('0fb350258374a21e4e0ce971ac98fe04', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_hr_gateway.events VALUES ('0fb350258374a21e4e0ce971ac98fe04', 2, '{"id":2,"type":"agent","agent":"keeper"}');
INSERT INTO sennit_hr_gateway.events VALUES ('0fb350258374a21e4e0ce971ac98fe04', 3, '{"id":3,"type":"result","result":{"task_id":"0fb350258374a21e4e0ce971ac98fe04","context_id":"84be122c3fa2ea35716131a6d244d293","agent":"keeper","state":"input-required","text":"In which unit?","data":{},"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"weigh","created_at":"2026-12-25T21:57:17.559036Z","request":{"id":"db192aa4e2429a07739ced7abd827a41","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null},"error":null,"decisions":[],"hop":{"agent":"hr-gateway","task_id":"0fb350258374a21e4e0ce971ac98fe04","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.064,"recoveries":0,"calls":[{"agent":"keeper","task_id":"aeab5e202906e89827dddb066428a760","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.025,"recoveries":0,"calls":[]}]}}}');
INSERT INTO sennit_hr_gateway.events VALUES ('8d1ee3faad3e0ce0f5666a841a0cee0e', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_hr_gateway.events VALUES ('8d1ee3faad3e0ce0f5666a841a0cee0e', 2, '{"id":2,"type":"agent","agent":"keeper"}');
INSERT INTO sennit_hr_gateway.events VALUES ('8d1ee3faad3e0ce0f5666a841a0cee0e', 3, '{"id":3,"type":"text","text":"one two ","append":true}');
INSERT INTO sennit_hr_gateway.files VALUES ('0fb350258374a21e4e0ce971ac98fe04', 0, '{"name":"all.bin","content":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0-P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn-AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq-wsbKztLW2t7i5uru8vb6_wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t_g4eLj5OXm5-jp6uvs7e7v8PHy8_T19vf4-fr7_P3-_w==","media_type":"application/octet-stream"}');
INSERT INTO sennit_hr_gateway.steps VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', '/step:route#1', '{"value":{"agent":"keeper"}}');
INSERT INTO sennit_hr_gateway.steps VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', '/call:keeper#1/send#1', '{"value":{"task_id":"6bf90f4050c6deaeddc6d2a90606ef01","context_id":"a48869e7591ff6e4602f57ad33125f1c","agent":"keeper","state":"completed","text":"Hello, Zoë.","data":{},"usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"question":"","created_at":null,"request":null,"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"6bf90f4050c6deaeddc6d2a90606ef01","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.214,"recoveries":0,"calls":[]}}}');
INSERT INTO sennit_hr_gateway.steps VALUES ('a7bc3b78f95f7490429291cac78d5dd4', '/step:route#1', '{"value":{"agent":"keeper"}}');
INSERT INTO sennit_hr_gateway.steps VALUES ('a7bc3b78f95f7490429291cac78d5dd4', '/call:keeper#1/send#1', '{"value":{"task_id":"a887b71d15e86d4c0cbb079e24d502ab","context_id":"e8cc90a0d3e48009881519aabeb45a3d","agent":"keeper","state":"failed","text":"","data":{},"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"","created_at":null,"request":null,"error":{"code":"bad-input","message":"That cannot be done."},"decisions":[],"hop":{"agent":"keeper","task_id":"a887b71d15e86d4c0cbb079e24d502ab","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.03,"recoveries":0,"calls":[]}}}');
INSERT INTO sennit_hr_gateway.steps VALUES ('2edf60216b277d1dd82672ef7a3ec3c5', '/step:route#1', '{"value":{"agent":"keeper"}}');
INSERT INTO sennit_hr_gateway.steps VALUES ('2edf60216b277d1dd82672ef7a3ec3c5', '/call:keeper#1/send#1', '{"value":{"task_id":"b29552a9038445757fa5f3d7990d4cf7","context_id":"d61997ac59f98a2c90594bd0ade911f2","agent":"keeper","state":"input-required","text":"Let me see.","data":{},"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"","created_at":null,"request":{"id":"1fea46e4e891a0a643e76f72bf866c4d","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"}},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"b29552a9038445757fa5f3d7990d4cf7","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.094,"recoveries":0,"calls":[]}}}');
INSERT INTO sennit_hr_gateway.steps VALUES ('0fb350258374a21e4e0ce971ac98fe04', '/step:route#1', '{"value":{"agent":"keeper"}}');
INSERT INTO sennit_hr_gateway.steps VALUES ('0fb350258374a21e4e0ce971ac98fe04', '/call:keeper#1/send#1', '{"value":{"task_id":"aeab5e202906e89827dddb066428a760","context_id":"ea3da0ab18030586b95e80361c934fb1","agent":"keeper","state":"input-required","text":"","data":{},"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"","created_at":null,"request":{"id":"db192aa4e2429a07739ced7abd827a41","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"aeab5e202906e89827dddb066428a760","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.025,"recoveries":0,"calls":[]}}}');
INSERT INTO sennit_hr_gateway.steps VALUES ('8d1ee3faad3e0ce0f5666a841a0cee0e', '/step:route#1', '{"value":{"agent":"keeper"}}');
INSERT INTO sennit_hr_gateway.tasks VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 'local', 'chat', 'completed', 1798235836.9563928, 1798235837.2584276, NULL, false, false, '{"id":"642bdd15a5c9fb4f7e88abb17d5ae42e","caller":{"subject":"local","roles":[],"via":null},"context_id":"chat","message_id":"greeting","fingerprint":"adbaf80cfe1ef8c28317bc74a44f4f4e","question":"hello","input":{},"requested_agent":null,"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"waited_s":0.0,"state":"completed","agent":"keeper","text":"Hello, Zoë.","data":{},"memory":{},"remembered":{},"progress":[],"request":null,"error":null,"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:23039","task_id":"6bf90f4050c6deaeddc6d2a90606ef01","context_id":"a48869e7591ff6e4602f57ad33125f1c","fingerprint":"1cd44c0e431c3d370c9754ccfb183356","open":false}},"hop":{"agent":"hr-gateway","task_id":"642bdd15a5c9fb4f7e88abb17d5ae42e","state":"completed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.302,"recoveries":0,"calls":[{"agent":"keeper","task_id":"6bf90f4050c6deaeddc6d2a90606ef01","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.214,"recoveries":0,"calls":[]}]},"created_at":1798235836.9563928,"updated_at":1798235837.2584276,"history_at":1798235836.9966097,"last_event":5,"workflow":"56b1158dbf444996982c190428a06559","runner":null,"attempts":0}');
INSERT INTO sennit_hr_gateway.tasks VALUES ('a7bc3b78f95f7490429291cac78d5dd4', 'local', '9f8455d37cee40de13a36e4812103b7f', 'failed', 1798235837.2813776, 1798235837.3713374, NULL, false, false, '{"id":"a7bc3b78f95f7490429291cac78d5dd4","caller":{"subject":"local","roles":[],"via":null},"context_id":"9f8455d37cee40de13a36e4812103b7f","message_id":"2e9311cb83f0438185b273fa60b3d1bc","fingerprint":"edf2a9cbd6578820f56a5216b8b08f73","question":"fail","input":{},"requested_agent":null,"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"waited_s":0.0,"state":"failed","agent":"keeper","text":"","data":{},"memory":{},"remembered":{},"progress":[],"request":null,"error":{"code":"bad-input","message":"That cannot be done."},"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:23039","task_id":"a887b71d15e86d4c0cbb079e24d502ab","context_id":"e8cc90a0d3e48009881519aabeb45a3d","fingerprint":"cc5f512cb3e3b5e3450c6be9ec91a65b","open":false}},"hop":{"agent":"hr-gateway","task_id":"a7bc3b78f95f7490429291cac78d5dd4","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.09,"recoveries":0,"calls":[{"agent":"keeper","task_id":"a887b71d15e86d4c0cbb079e24d502ab","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.03,"recoveries":0,"calls":[]}]},"created_at":1798235837.2813776,"updated_at":1798235837.3713374,"history_at":1798235837.301484,"last_event":3,"workflow":"11047bfe3c854846ba9cd5f4884a1462","runner":null,"attempts":0}');
INSERT INTO sennit_hr_gateway.tasks VALUES ('2edf60216b277d1dd82672ef7a3ec3c5', 'local', 'f83008d0c38b7912700f9ebbb990f035', 'input-required', 1798235837.4163823, 1798235837.543558, NULL, true, false, '{"id":"2edf60216b277d1dd82672ef7a3ec3c5","caller":{"subject":"local","roles":[],"via":null},"context_id":"f83008d0c38b7912700f9ebbb990f035","message_id":"8f0b59c66a6a4da3a703d3dfc8fdcd5a","fingerprint":"1e6b74683af7ff91a813217bbd878dc3","question":"refund A-1","input":{},"requested_agent":null,"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"waited_s":0.0,"state":"input-required","agent":"keeper","text":"Let me see.","data":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"1fea46e4e891a0a643e76f72bf866c4d","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"}},"error":null,"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:23039","task_id":"b29552a9038445757fa5f3d7990d4cf7","context_id":"d61997ac59f98a2c90594bd0ade911f2","fingerprint":"d9c031ec7cacacfb5d7d1e37d9370b2f","open":true}},"hop":{"agent":"hr-gateway","task_id":"2edf60216b277d1dd82672ef7a3ec3c5","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.127,"recoveries":0,"calls":[{"agent":"keeper","task_id":"b29552a9038445757fa5f3d7990d4cf7","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.094,"recoveries":0,"calls":[]}]},"created_at":1798235837.4163823,"updated_at":1798235837.543558,"history_at":1798235837.4305396,"last_event":6,"workflow":"ea2e2f3f47c34c589be129af5ad0b5a9","runner":null,"attempts":0}');
INSERT INTO sennit_hr_gateway.tasks VALUES ('0fb350258374a21e4e0ce971ac98fe04', 'local', '84be122c3fa2ea35716131a6d244d293', 'input-required', 1798235837.5590355, 1798235837.6228147, NULL, false, false, '{"id":"0fb350258374a21e4e0ce971ac98fe04","caller":{"subject":"local","roles":[],"via":null},"context_id":"84be122c3fa2ea35716131a6d244d293","message_id":"weigh","fingerprint":"f2fda67fbccd135a5b6c9a2ec86dfb77","question":"weigh","input":{},"requested_agent":null,"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"waited_s":0.0,"state":"input-required","agent":"keeper","text":"","data":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"db192aa4e2429a07739ced7abd827a41","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null},"error":null,"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:23039","task_id":"aeab5e202906e89827dddb066428a760","context_id":"ea3da0ab18030586b95e80361c934fb1","fingerprint":"fec81a0c39eb1c1269b07d4d45c4e43f","open":true}},"hop":{"agent":"hr-gateway","task_id":"0fb350258374a21e4e0ce971ac98fe04","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.064,"recoveries":0,"calls":[{"agent":"keeper","task_id":"aeab5e202906e89827dddb066428a760","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.025,"recoveries":0,"calls":[]}]},"created_at":1798235837.5590355,"updated_at":1798235837.6228147,"history_at":1798235837.574235,"last_event":3,"workflow":"cf90a754017a447ebaf529d88ce45d6e","runner":null,"attempts":0}');
INSERT INTO sennit_hr_gateway.tasks VALUES ('8d1ee3faad3e0ce0f5666a841a0cee0e', 'local', '7efe8320c234b458c93f0b9299fd55df', 'working', 1798235837.6318548, 1798235837.715446, 'ed5a3da326e64b1986b5510bbe036e1b', false, false, '{"id":"8d1ee3faad3e0ce0f5666a841a0cee0e","caller":{"subject":"local","roles":[],"via":null},"context_id":"7efe8320c234b458c93f0b9299fd55df","message_id":"da2de2d1d7a345f9b0c92ca580922166","fingerprint":"434a94a6c8a9ef6713ec65c37f08f27a","question":"work","input":{},"requested_agent":null,"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"waited_s":0.0,"state":"working","agent":"keeper","text":"one two ","data":{},"memory":{},"remembered":{},"progress":[],"request":null,"error":null,"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:23039","task_id":"9e4f2dc78ff3e1bc60bbb4ec659deda1","context_id":"80f6c9668ee20c121be90c69a1238200","fingerprint":"43938d6d2db3eb027f9a094bacf29bdf","open":true}},"hop":{"agent":"hr-gateway","task_id":"8d1ee3faad3e0ce0f5666a841a0cee0e","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[{"agent":"keeper","task_id":"9e4f2dc78ff3e1bc60bbb4ec659deda1","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[]}]},"created_at":1798235837.6318548,"updated_at":1798235837.715446,"history_at":1798235837.657955,"last_event":3,"workflow":"11681394312843f284bfcd2e46da044c","runner":"ed5a3da326e64b1986b5510bbe036e1b","attempts":0}');
INSERT INTO sennit_hr_gateway_turns.application_versions VALUES ('200b339d-21ec-47c9-8920-e8b76a024633', '1', 1798235835311, 1798235835311, 'sennit-hr-gateway');
INSERT INTO sennit_hr_gateway_turns.dbos_migrations VALUES (142);
INSERT INTO sennit_hr_gateway_turns.workflow_input VALUES ('56b1158dbf444996982c190428a06559', '{"namedArgs":{},"positionalArgs":["642bdd15a5c9fb4f7e88abb17d5ae42e","56b1158dbf444996982c190428a06559"]}', 1798235836988);
INSERT INTO sennit_hr_gateway_turns.workflow_input VALUES ('11047bfe3c854846ba9cd5f4884a1462', '{"namedArgs":{},"positionalArgs":["a7bc3b78f95f7490429291cac78d5dd4","11047bfe3c854846ba9cd5f4884a1462"]}', 1798235837293);
INSERT INTO sennit_hr_gateway_turns.workflow_input VALUES ('ea2e2f3f47c34c589be129af5ad0b5a9', '{"namedArgs":{},"positionalArgs":["2edf60216b277d1dd82672ef7a3ec3c5","ea2e2f3f47c34c589be129af5ad0b5a9"]}', 1798235837426);
INSERT INTO sennit_hr_gateway_turns.workflow_input VALUES ('cf90a754017a447ebaf529d88ce45d6e', '{"namedArgs":{},"positionalArgs":["0fb350258374a21e4e0ce971ac98fe04","cf90a754017a447ebaf529d88ce45d6e"]}', 1798235837571);
INSERT INTO sennit_hr_gateway_turns.workflow_input VALUES ('11681394312843f284bfcd2e46da044c', '{"namedArgs":{},"positionalArgs":["8d1ee3faad3e0ce0f5666a841a0cee0e","11681394312843f284bfcd2e46da044c"]}', 1798235837649);
INSERT INTO sennit_hr_gateway_turns.workflow_output VALUES ('56b1158dbf444996982c190428a06559', 'null', NULL, 1798235837286);
INSERT INTO sennit_hr_gateway_turns.workflow_output VALUES ('11047bfe3c854846ba9cd5f4884a1462', 'null', NULL, 1798235837375);
INSERT INTO sennit_hr_gateway_turns.workflow_output VALUES ('ea2e2f3f47c34c589be129af5ad0b5a9', 'null', NULL, 1798235837552);
INSERT INTO sennit_hr_gateway_turns.workflow_output VALUES ('cf90a754017a447ebaf529d88ce45d6e', 'null', NULL, 1798235837628);
INSERT INTO sennit_hr_gateway_turns.workflow_status VALUES ('56b1158dbf444996982c190428a06559', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '4203940e4433481484002db64fab2f57', 1798235836985, 1798235837286, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798235837286, 'null', NULL, NULL, false, 'sennit-hr-gateway', '3ffb95ce-7c37-4771-b644-3fb80adaacd9', NULL, NULL, NULL, NULL, NULL);
INSERT INTO sennit_hr_gateway_turns.workflow_status VALUES ('11047bfe3c854846ba9cd5f4884a1462', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '4203940e4433481484002db64fab2f57', 1798235837293, 1798235837375, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798235837375, 'null', NULL, NULL, false, 'sennit-hr-gateway', 'c0be03ae-22d2-45bc-ace2-d89f887beef6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO sennit_hr_gateway_turns.workflow_status VALUES ('ea2e2f3f47c34c589be129af5ad0b5a9', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '4203940e4433481484002db64fab2f57', 1798235837422, 1798235837552, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798235837552, 'null', NULL, NULL, false, 'sennit-hr-gateway', '31a89034-3b33-4686-a65e-2440433c0eaa', NULL, NULL, NULL, NULL, NULL);
INSERT INTO sennit_hr_gateway_turns.workflow_status VALUES ('cf90a754017a447ebaf529d88ce45d6e', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '4203940e4433481484002db64fab2f57', 1798235837570, 1798235837628, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798235837628, 'null', NULL, NULL, false, 'sennit-hr-gateway', '17ac6cee-4814-46ca-9238-90b8a851dc9c', NULL, NULL, NULL, NULL, NULL);
INSERT INTO sennit_hr_gateway_turns.workflow_status VALUES ('11681394312843f284bfcd2e46da044c', 'PENDING', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '4203940e4433481484002db64fab2f57', 1798235837648, 1798235837648, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, '0a7a34a2-58e7-462b-9953-4aefe16322d6', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'sennit-hr-gateway', '0a7a34a2-58e7-462b-9953-4aefe16322d6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO sennit_keeper.alembic_version VALUES ('0001');
INSERT INTO sennit_keeper.events VALUES ('6bf90f4050c6deaeddc6d2a90606ef01', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_keeper.events VALUES ('6bf90f4050c6deaeddc6d2a90606ef01', 2, '{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"6bf90f4050c6deaeddc6d2a90606ef01","state":"working","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[]}}');
INSERT INTO sennit_keeper.events VALUES ('6bf90f4050c6deaeddc6d2a90606ef01', 3, '{"id":3,"type":"text","text":"Hello, Zoë.","append":true}');
INSERT INTO sennit_keeper.events VALUES ('6bf90f4050c6deaeddc6d2a90606ef01', 4, '{"id":4,"type":"result","result":{"task_id":"6bf90f4050c6deaeddc6d2a90606ef01","context_id":"a48869e7591ff6e4602f57ad33125f1c","agent":"keeper","state":"completed","text":"Hello, Zoë.","data":{},"usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"question":"hello","created_at":"2026-12-25T21:57:17.028951Z","request":null,"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"6bf90f4050c6deaeddc6d2a90606ef01","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.214,"recoveries":0,"calls":[]}}}');
INSERT INTO sennit_keeper.events VALUES ('a887b71d15e86d4c0cbb079e24d502ab', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_keeper.events VALUES ('a887b71d15e86d4c0cbb079e24d502ab', 2, '{"id":2,"type":"result","result":{"task_id":"a887b71d15e86d4c0cbb079e24d502ab","context_id":"e8cc90a0d3e48009881519aabeb45a3d","agent":"keeper","state":"failed","text":"That cannot be done.","data":{},"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"fail","created_at":"2026-12-25T21:57:17.321345Z","request":null,"error":{"code":"bad-input","message":"That cannot be done."},"decisions":[],"hop":{"agent":"keeper","task_id":"a887b71d15e86d4c0cbb079e24d502ab","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.03,"recoveries":0,"calls":[]}}}');
INSERT INTO sennit_keeper.events VALUES ('b29552a9038445757fa5f3d7990d4cf7', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_keeper.events VALUES ('b29552a9038445757fa5f3d7990d4cf7', 2, '{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"b29552a9038445757fa5f3d7990d4cf7","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[]}}');
INSERT INTO sennit_keeper.events VALUES ('b29552a9038445757fa5f3d7990d4cf7', 3, '{"id":3,"type":"text","text":"Let me see.","append":true}');
INSERT INTO sennit_keeper.events VALUES ('b29552a9038445757fa5f3d7990d4cf7', 4, '{"id":4,"type":"usage","hop":{"agent":"keeper","task_id":"b29552a9038445757fa5f3d7990d4cf7","state":"working","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.0,"recoveries":0,"calls":[]}}');
INSERT INTO sennit_keeper.events VALUES ('b29552a9038445757fa5f3d7990d4cf7', 5, '{"id":5,"type":"result","result":{"task_id":"b29552a9038445757fa5f3d7990d4cf7","context_id":"d61997ac59f98a2c90594bd0ade911f2","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","created_at":"2026-12-25T21:57:17.439347Z","request":{"id":"1fea46e4e891a0a643e76f72bf866c4d","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"}},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"b29552a9038445757fa5f3d7990d4cf7","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.094,"recoveries":0,"calls":[]}}}');
INSERT INTO sennit_keeper.events VALUES ('aeab5e202906e89827dddb066428a760', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_keeper.events VALUES ('aeab5e202906e89827dddb066428a760', 2, '{"id":2,"type":"result","result":{"task_id":"aeab5e202906e89827dddb066428a760","context_id":"ea3da0ab18030586b95e80361c934fb1","agent":"keeper","state":"input-required","text":"In which unit?","data":{},"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"weigh","created_at":"2026-12-25T21:57:17.583771Z","request":{"id":"db192aa4e2429a07739ced7abd827a41","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"aeab5e202906e89827dddb066428a760","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.025,"recoveries":0,"calls":[]}}}');
INSERT INTO sennit_keeper.events VALUES ('9e4f2dc78ff3e1bc60bbb4ec659deda1', 1, '{"id":1,"type":"working"}');
INSERT INTO sennit_keeper.events VALUES ('9e4f2dc78ff3e1bc60bbb4ec659deda1', 2, '{"id":2,"type":"text","text":"one two ","append":true}');
INSERT INTO sennit_keeper.files VALUES ('aeab5e202906e89827dddb066428a760', 0, '{"name":"all.bin","content":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0-P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn-AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq-wsbKztLW2t7i5uru8vb6_wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t_g4eLj5OXm5-jp6uvs7e7v8PHy8_T19vf4-fr7_P3-_w==","media_type":"application/octet-stream"}');
INSERT INTO sennit_keeper.steps VALUES ('6bf90f4050c6deaeddc6d2a90606ef01', '/agent:Strands Agents#1/model#1', '{"value":{"stop":["end_turn",{"role":"assistant","content":[{"text":"Hello, Zoë."}]},{"inputTokens":1,"outputTokens":2,"totalTokens":3},{"latencyMs":0,"timeToFirstByteMs":65}]},"text":"Hello, Zoë."}');
INSERT INTO sennit_keeper.steps VALUES ('b29552a9038445757fa5f3d7990d4cf7', '/agent:Strands Agents#1/model#1', '{"value":{"stop":["tool_use",{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_93fc11c3cf384ed6abf684cc","name":"find_order","input":{"order":"A-1"}}}]},{"inputTokens":2,"outputTokens":7,"totalTokens":9},{"latencyMs":0,"timeToFirstByteMs":11}]},"text":"Let me see."}');
INSERT INTO sennit_keeper.steps VALUES ('b29552a9038445757fa5f3d7990d4cf7', '/agent:Strands Agents#1/tool:''find_order'':72a4720d5c4b3a10714a506bd53eb529#1', '{"value":{"result":{"toolUseId":"call_93fc11c3cf384ed6abf684cc","status":"success","content":[{"text":"found A-1"}]},"attempt":"2091ac9bf2034dcbb8e2b202143ed639","set":{},"deleted":[]}}');
INSERT INTO sennit_keeper.steps VALUES ('b29552a9038445757fa5f3d7990d4cf7', '/agent:Strands Agents#1/model#2', '{"value":{"stop":["tool_use",{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_523c4b6495a440a09890133c","name":"refund","input":{"order":"A-1"}}}]},{"inputTokens":7,"outputTokens":4,"totalTokens":11},{"latencyMs":0,"timeToFirstByteMs":9}]}}');
INSERT INTO sennit_keeper.steps VALUES ('aeab5e202906e89827dddb066428a760', '/step:open#1', '{"value":"opened"}');
INSERT INTO sennit_keeper.steps VALUES ('9e4f2dc78ff3e1bc60bbb4ec659deda1', '/step:first#1', '{"value":"first"}');
INSERT INTO sennit_keeper.tasks VALUES ('6bf90f4050c6deaeddc6d2a90606ef01', 'local', 'a48869e7591ff6e4602f57ad33125f1c', 'completed', 1798235837.028951, 1798235837.243409, NULL, false, false, '{"id":"6bf90f4050c6deaeddc6d2a90606ef01","caller":{"subject":"local","roles":[],"via":null},"context_id":"a48869e7591ff6e4602f57ad33125f1c","message_id":"efa6902aa50fcdaeed79c400ae156f14","fingerprint":"ae91a5cb75626fa6506a3aa46968e25e","question":"hello","input":{},"requested_agent":null,"depth":1,"max_tokens":500000,"timeout_s":9999999999.683779,"waited_s":0.0,"state":"completed","agent":"keeper","text":"Hello, Zoë.","data":{},"memory":{},"remembered":{"Strands Agents":{"messages":[{"role":"user","content":[{"text":"hello"}]},{"role":"assistant","content":[{"text":"Hello, Zoë."}]}],"state":{}}},"progress":[],"request":null,"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"6bf90f4050c6deaeddc6d2a90606ef01","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.214,"recoveries":0,"calls":[]},"created_at":1798235837.028951,"updated_at":1798235837.243409,"history_at":1798235837.1222336,"last_event":4,"workflow":"58b9da144c5d4f8889f1cc1ff818eaab","runner":null,"attempts":0}');
INSERT INTO sennit_keeper.tasks VALUES ('a887b71d15e86d4c0cbb079e24d502ab', 'local', 'e8cc90a0d3e48009881519aabeb45a3d', 'failed', 1798235837.3213446, 1798235837.3517962, NULL, false, false, '{"id":"a887b71d15e86d4c0cbb079e24d502ab","caller":{"subject":"local","roles":[],"via":null},"context_id":"e8cc90a0d3e48009881519aabeb45a3d","message_id":"599da46cfac09d7c82baddbcea3a0eb3","fingerprint":"92999c65b4248cd7b2cb0d8566e6e3f9","question":"fail","input":{},"requested_agent":null,"depth":1,"max_tokens":500000,"timeout_s":9999999999.713497,"waited_s":0.0,"state":"failed","agent":"keeper","text":"","data":{},"memory":{},"remembered":{},"progress":[],"request":null,"error":{"code":"bad-input","message":"That cannot be done."},"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"a887b71d15e86d4c0cbb079e24d502ab","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.03,"recoveries":0,"calls":[]},"created_at":1798235837.3213446,"updated_at":1798235837.3517962,"history_at":1798235837.350834,"last_event":2,"workflow":"e8306cb7ab0b4455a2ff4d9825ce3a70","runner":null,"attempts":1}');
INSERT INTO sennit_keeper.tasks VALUES ('b29552a9038445757fa5f3d7990d4cf7', 'local', 'd61997ac59f98a2c90594bd0ade911f2', 'input-required', 1798235837.4393473, 1798235837.53312, NULL, false, false, '{"id":"b29552a9038445757fa5f3d7990d4cf7","caller":{"subject":"local","roles":[],"via":null},"context_id":"d61997ac59f98a2c90594bd0ade911f2","message_id":"af78fb0c13b51356d975ecb4fe38da79","fingerprint":"f198a1a28be7151d6139437afc51ea66","question":"refund A-1","input":{},"requested_agent":null,"depth":1,"max_tokens":500000,"timeout_s":9999999999.731014,"waited_s":0.0,"state":"input-required","agent":"keeper","text":"Let me see.","data":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"1fea46e4e891a0a643e76f72bf866c4d","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"}},"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"b29552a9038445757fa5f3d7990d4cf7","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.094,"recoveries":0,"calls":[]},"created_at":1798235837.4393473,"updated_at":1798235837.53312,"history_at":1798235837.4676037,"last_event":5,"workflow":"5393bbeaab3345b69075101a091795e0","runner":null,"attempts":0}');
INSERT INTO sennit_keeper.tasks VALUES ('aeab5e202906e89827dddb066428a760', 'local', 'ea3da0ab18030586b95e80361c934fb1', 'input-required', 1798235837.5837715, 1798235837.609012, NULL, false, false, '{"id":"aeab5e202906e89827dddb066428a760","caller":{"subject":"local","roles":[],"via":null},"context_id":"ea3da0ab18030586b95e80361c934fb1","message_id":"4e1a2c2b00f34ad8eb56981093ce0389","fingerprint":"aef8f27cb6dfa05513e5d03931fc5edf","question":"weigh","input":{},"requested_agent":null,"depth":1,"max_tokens":500000,"timeout_s":9999999999.72886,"waited_s":0.0,"state":"input-required","agent":"keeper","text":"","data":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"db192aa4e2429a07739ced7abd827a41","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null},"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"aeab5e202906e89827dddb066428a760","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.025,"recoveries":0,"calls":[]},"created_at":1798235837.5837715,"updated_at":1798235837.609012,"history_at":1798235837.605739,"last_event":2,"workflow":"f060a3081c82428bbc3afc05ce344a7b","runner":null,"attempts":0}');
INSERT INTO sennit_keeper.tasks VALUES ('9e4f2dc78ff3e1bc60bbb4ec659deda1', 'local', '80f6c9668ee20c121be90c69a1238200', 'working', 1798235837.6658132, 1798235837.6818213, '894233a11fd84944a17103a21a303bc2', false, false, '{"id":"9e4f2dc78ff3e1bc60bbb4ec659deda1","caller":{"subject":"local","roles":[],"via":null},"context_id":"80f6c9668ee20c121be90c69a1238200","message_id":"1211b9ae0ca7e9c784a834f367f8f5a6","fingerprint":"f41bba69fdc2b084fcde7221b3fa97b7","question":"work","input":{},"requested_agent":null,"depth":1,"max_tokens":500000,"timeout_s":9999999999.718552,"waited_s":0.0,"state":"working","agent":"keeper","text":"one two ","data":{},"memory":{},"remembered":{},"progress":[],"request":null,"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"9e4f2dc78ff3e1bc60bbb4ec659deda1","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.0,"recoveries":0,"calls":[]},"created_at":1798235837.6658132,"updated_at":1798235837.6818213,"history_at":1798235837.6777773,"last_event":2,"workflow":"3b87b5f5bffc47a5b92c263e6a9c08ee","runner":"894233a11fd84944a17103a21a303bc2","attempts":0}');
INSERT INTO sennit_keeper_turns.application_versions VALUES ('0de5b6f2-2a66-4d5f-89f6-2d9696879b41', '1', 1798235836721, 1798235836721, 'sennit-keeper');
INSERT INTO sennit_keeper_turns.dbos_migrations VALUES (142);
INSERT INTO sennit_keeper_turns.workflow_input VALUES ('58b9da144c5d4f8889f1cc1ff818eaab', '{"namedArgs":{},"positionalArgs":["6bf90f4050c6deaeddc6d2a90606ef01","58b9da144c5d4f8889f1cc1ff818eaab"]}', 1798235837081);
INSERT INTO sennit_keeper_turns.workflow_input VALUES ('e8306cb7ab0b4455a2ff4d9825ce3a70', '{"namedArgs":{},"positionalArgs":["a887b71d15e86d4c0cbb079e24d502ab","e8306cb7ab0b4455a2ff4d9825ce3a70"]}', 1798235837334);
INSERT INTO sennit_keeper_turns.workflow_input VALUES ('5393bbeaab3345b69075101a091795e0', '{"namedArgs":{},"positionalArgs":["b29552a9038445757fa5f3d7990d4cf7","5393bbeaab3345b69075101a091795e0"]}', 1798235837455);
INSERT INTO sennit_keeper_turns.workflow_input VALUES ('f060a3081c82428bbc3afc05ce344a7b', '{"namedArgs":{},"positionalArgs":["aeab5e202906e89827dddb066428a760","f060a3081c82428bbc3afc05ce344a7b"]}', 1798235837599);
INSERT INTO sennit_keeper_turns.workflow_input VALUES ('3b87b5f5bffc47a5b92c263e6a9c08ee', '{"namedArgs":{},"positionalArgs":["9e4f2dc78ff3e1bc60bbb4ec659deda1","3b87b5f5bffc47a5b92c263e6a9c08ee"]}', 1798235837673);
INSERT INTO sennit_keeper_turns.workflow_output VALUES ('58b9da144c5d4f8889f1cc1ff818eaab', 'null', NULL, 1798235837263);
INSERT INTO sennit_keeper_turns.workflow_output VALUES ('e8306cb7ab0b4455a2ff4d9825ce3a70', 'null', NULL, 1798235837366);
INSERT INTO sennit_keeper_turns.workflow_output VALUES ('5393bbeaab3345b69075101a091795e0', 'null', NULL, 1798235837544);
INSERT INTO sennit_keeper_turns.workflow_output VALUES ('f060a3081c82428bbc3afc05ce344a7b', 'null', NULL, 1798235837620);
INSERT INTO sennit_keeper_turns.workflow_status VALUES ('58b9da144c5d4f8889f1cc1ff818eaab', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '9d7307aa19ef43bc89abd1b42b102e3a', 1798235837078, 1798235837263, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798235837263, 'null', NULL, NULL, false, 'sennit-keeper', '04347bb8-6bf9-4896-b9e9-421a6e7ae555', NULL, NULL, NULL, NULL, NULL);
INSERT INTO sennit_keeper_turns.workflow_status VALUES ('e8306cb7ab0b4455a2ff4d9825ce3a70', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '9d7307aa19ef43bc89abd1b42b102e3a', 1798235837331, 1798235837366, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798235837366, 'null', NULL, NULL, false, 'sennit-keeper', '185d3ff8-284f-4e4c-a73d-9cabca1c2123', NULL, NULL, NULL, NULL, NULL);
INSERT INTO sennit_keeper_turns.workflow_status VALUES ('5393bbeaab3345b69075101a091795e0', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '9d7307aa19ef43bc89abd1b42b102e3a', 1798235837455, 1798235837544, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798235837544, 'null', NULL, NULL, false, 'sennit-keeper', 'cb0f5ae4-7643-4285-9344-e090adba65c5', NULL, NULL, NULL, NULL, NULL);
INSERT INTO sennit_keeper_turns.workflow_status VALUES ('f060a3081c82428bbc3afc05ce344a7b', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '9d7307aa19ef43bc89abd1b42b102e3a', 1798235837598, 1798235837620, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798235837620, 'null', NULL, NULL, false, 'sennit-keeper', 'e73f8ebd-7314-40e3-926a-583531ea2daf', NULL, NULL, NULL, NULL, NULL);
INSERT INTO sennit_keeper_turns.workflow_status VALUES ('3b87b5f5bffc47a5b92c263e6a9c08ee', 'PENDING', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, '9d7307aa19ef43bc89abd1b42b102e3a', 1798235837672, 1798235837672, '1', '', NULL, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, 'c75aef11-5cf8-4b28-8233-f39765d59aa0', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'sennit-keeper', 'c75aef11-5cf8-4b28-8233-f39765d59aa0', NULL, NULL, NULL, NULL, NULL);
ALTER TABLE ONLY sennit_hr_gateway.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY sennit_hr_gateway.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (task_id, id);
ALTER TABLE ONLY sennit_hr_gateway.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (task_id, "position");
ALTER TABLE ONLY sennit_hr_gateway.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (task_id, key);
ALTER TABLE ONLY sennit_hr_gateway.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_hr_gateway_turns.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY sennit_hr_gateway_turns.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY sennit_hr_gateway_turns.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY sennit_hr_gateway_turns.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY sennit_hr_gateway_turns.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY sennit_hr_gateway_turns.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY sennit_hr_gateway_turns.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY sennit_hr_gateway_turns.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY sennit_hr_gateway_turns.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY sennit_hr_gateway_turns.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY sennit_hr_gateway_turns.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY sennit_hr_gateway_turns.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY sennit_hr_gateway_turns.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY sennit_hr_gateway_turns.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY sennit_hr_gateway_turns.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY sennit_hr_gateway_turns.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY sennit_hr_gateway_turns.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY sennit_hr_gateway_turns.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY sennit_keeper.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY sennit_keeper.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (task_id, id);
ALTER TABLE ONLY sennit_keeper.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (task_id, "position");
ALTER TABLE ONLY sennit_keeper.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (task_id, key);
ALTER TABLE ONLY sennit_keeper.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_keeper_turns.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY sennit_keeper_turns.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY sennit_keeper_turns.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY sennit_keeper_turns.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY sennit_keeper_turns.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY sennit_keeper_turns.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY sennit_keeper_turns.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY sennit_keeper_turns.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY sennit_keeper_turns.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY sennit_keeper_turns.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY sennit_keeper_turns.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY sennit_keeper_turns.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY sennit_keeper_turns.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY sennit_keeper_turns.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY sennit_keeper_turns.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY sennit_keeper_turns.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY sennit_keeper_turns.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY sennit_keeper_turns.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
CREATE INDEX tasks_by_context ON sennit_hr_gateway.tasks USING btree (owner, context_id, created_at);
CREATE INDEX tasks_by_owner ON sennit_hr_gateway.tasks USING btree (owner, updated_at);
CREATE INDEX tasks_by_owner_and_state ON sennit_hr_gateway.tasks USING btree (owner, state);
CREATE INDEX tasks_by_state ON sennit_hr_gateway.tasks USING btree (state, updated_at);
CREATE INDEX tasks_owing_cancels ON sennit_hr_gateway.tasks USING btree (owes_cancels);
CREATE INDEX idx_application_versions_owner_timestamp ON sennit_hr_gateway_turns.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON sennit_hr_gateway_turns.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON sennit_hr_gateway_turns.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON sennit_hr_gateway_turns.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON sennit_hr_gateway_turns.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON sennit_hr_gateway_turns.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON sennit_hr_gateway_turns.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON sennit_hr_gateway_turns.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON sennit_hr_gateway_turns.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON sennit_hr_gateway_turns.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON sennit_hr_gateway_turns.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON sennit_hr_gateway_turns.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON sennit_hr_gateway_turns.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON sennit_hr_gateway_turns.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON sennit_hr_gateway_turns.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON sennit_hr_gateway_turns.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON sennit_hr_gateway_turns.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON sennit_hr_gateway_turns.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON sennit_hr_gateway_turns.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON sennit_hr_gateway_turns.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON sennit_hr_gateway_turns.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON sennit_hr_gateway_turns.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON sennit_hr_gateway_turns.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON sennit_hr_gateway_turns.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON sennit_hr_gateway_turns.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON sennit_hr_gateway_turns.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON sennit_hr_gateway_turns.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON sennit_hr_gateway_turns.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON sennit_hr_gateway_turns.workflow_status USING btree (created_at);
CREATE INDEX tasks_by_context ON sennit_keeper.tasks USING btree (owner, context_id, created_at);
CREATE INDEX tasks_by_owner ON sennit_keeper.tasks USING btree (owner, updated_at);
CREATE INDEX tasks_by_owner_and_state ON sennit_keeper.tasks USING btree (owner, state);
CREATE INDEX tasks_by_state ON sennit_keeper.tasks USING btree (state, updated_at);
CREATE INDEX tasks_owing_cancels ON sennit_keeper.tasks USING btree (owes_cancels);
CREATE INDEX idx_application_versions_owner_timestamp ON sennit_keeper_turns.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON sennit_keeper_turns.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON sennit_keeper_turns.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON sennit_keeper_turns.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON sennit_keeper_turns.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON sennit_keeper_turns.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON sennit_keeper_turns.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON sennit_keeper_turns.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON sennit_keeper_turns.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON sennit_keeper_turns.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON sennit_keeper_turns.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON sennit_keeper_turns.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON sennit_keeper_turns.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON sennit_keeper_turns.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON sennit_keeper_turns.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON sennit_keeper_turns.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON sennit_keeper_turns.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON sennit_keeper_turns.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON sennit_keeper_turns.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON sennit_keeper_turns.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON sennit_keeper_turns.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON sennit_keeper_turns.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON sennit_keeper_turns.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON sennit_keeper_turns.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON sennit_keeper_turns.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON sennit_keeper_turns.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON sennit_keeper_turns.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON sennit_keeper_turns.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON sennit_keeper_turns.workflow_status USING btree (created_at);
ALTER TABLE ONLY sennit_hr_gateway.events
    ADD CONSTRAINT events_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_hr_gateway.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway.files
    ADD CONSTRAINT files_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_hr_gateway.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway.steps
    ADD CONSTRAINT steps_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_hr_gateway.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway_turns.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES sennit_hr_gateway_turns.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway_turns.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES sennit_hr_gateway_turns.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway_turns.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES sennit_hr_gateway_turns.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway_turns.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES sennit_hr_gateway_turns.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper.events
    ADD CONSTRAINT events_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_keeper.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper.files
    ADD CONSTRAINT files_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_keeper.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper.steps
    ADD CONSTRAINT steps_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_keeper.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper_turns.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES sennit_keeper_turns.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper_turns.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES sennit_keeper_turns.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper_turns.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES sennit_keeper_turns.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper_turns.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES sennit_keeper_turns.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
